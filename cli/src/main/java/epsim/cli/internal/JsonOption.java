package epsim.cli.internal;

import epsim.formats.internal.json.JsonObject;
import epsim.reports.internal.result.Status;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The JSON report, for a command that has no other. */
final class JsonOption {
    @Option(
            names = "--json",
            paramLabel = "FILE",
            description = "Also writes the result as JSON; - is standard output.")
    private Optional<String> file = Optional.empty();

    Optional<String> file() {
        return file;
    }

    /** Prints the text and writes the JSON. */
    Status report(Host host, String text, JsonObject json) {
        Output output = new Output(host, file.stream().toList());
        output.print(text);
        return output.write(file, json::toJson);
    }
}
