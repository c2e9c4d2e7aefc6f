package epsim.cli.internal;

import epsim.formats.internal.files.UserFiles;
import epsim.reports.internal.result.Status;
import java.io.PrintWriter;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Where a command's reports go. If a file is named {@code -}, standard output is that file's alone. */
final class Output {
    private static final String STANDARD_OUTPUT = "-";

    private final Host host;
    private final PrintWriter text;

    Output(Host host, List<String> files) {
        this.host = host;
        text = files.contains(STANDARD_OUTPUT) ? host.err() : host.out();
    }

    /** Text for a person, ready to print. */
    void print(String report) {
        text.print(report);
        text.flush();
    }

    /** Writes a report if a file was named. A failure is told, and does not keep other reports from being written. */
    Status write(Optional<String> file, Supplier<String> content) {
        return Subcommand.guarded(host, "", () -> {
            file.ifPresent(name -> write(name, content.get()));
            return Status.AS_EXPECTED;
        });
    }

    private void write(String name, String content) {
        if (name.equals(STANDARD_OUTPUT)) {
            host.out().print(content);
        } else {
            UserFiles.write(UserFiles.path(name), content);
        }
    }
}
