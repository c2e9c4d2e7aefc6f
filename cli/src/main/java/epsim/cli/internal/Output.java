package epsim.cli.internal;

import epsim.reports.internal.files.BadInputException;
import epsim.reports.internal.files.UserFiles;
import epsim.reports.internal.result.Status;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Where a command's reports go. If a file is named {@code -}, standard output is that file's alone. */
final class Output {
    private static final String STANDARD_OUTPUT = "-";

    private final Host host;
    private final PrintWriter text;

    Output(Host host, List<String> files) {
        int claims = Collections.frequency(files, STANDARD_OUTPUT);
        if (claims > 1) {
            throw new BadInputException("only one report can go to standard output. Name a file for the others.");
        }
        this.host = host;
        text = claims == 1 ? host.err() : host.out();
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
        if (!name.equals(STANDARD_OUTPUT)) {
            UserFiles.write(UserFiles.path(name), content);
            return;
        }
        host.out().print(content);
        if (host.out().checkError()) {
            throw new BadInputException("cannot write to standard output: it is closed, or the disk is full.");
        }
    }
}
