package epsim.cli.internal;

import com.google.common.base.Splitter;
import epsim.explore.internal.shards.Merger;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.ParseResult;

/**
 * Refuses a command line on which a report would replace an input or another report. It looks at the parsed line, so
 * that no command can forget it, and it compares files rather than names, so that a link does not get past it.
 */
final class ReportPlaces {
    private static final String STANDARD_STREAM = "-";

    private ReportPlaces() {}

    static void check(ParseResult line) {
        List<String> inputs = Stream.of(
                        line.matchedPositionalsSet().stream().flatMap(argument -> argument.stringValues().stream()),
                        valuesOf(line, "--baseline"),
                        valuesOf(line, "--model-path").flatMap(Splitter.on(File.pathSeparator)::splitToStream))
                .flatMap(names -> names)
                .filter(name -> !name.isEmpty())
                .toList();
        List<String> earlier = new ArrayList<>();
        for (String report : valuesOf(line, "--json", "--junit", "--html").toList()) {
            // As in 'run --json *.yaml', where the option takes the first scenario for its value.
            if (ScenarioFinder.isYaml(report)) {
                throw new BadInputException(report + " is a scenario's name, and no place for a report. Name the"
                        + " report's file after --json, --junit or --html, or write - for standard output.");
            }
            if (earlier.stream().anyMatch(other -> other.equals(report) || isSameFile(other, report))) {
                throw new BadInputException("two reports cannot both go to "
                        + (report.equals(STANDARD_STREAM) ? "standard output" : report) + ". Name a file for each.");
            }
            if (!report.equals(STANDARD_STREAM) && inputs.stream().anyMatch(input -> reads(input, report))) {
                throw new BadInputException("this command reads " + report
                        + ", and a report would overwrite it. Name another file for the report.");
            }
            earlier.add(report);
        }
    }

    private static Stream<String> valuesOf(ParseResult line, String... options) {
        return Stream.of(options)
                .filter(line::hasMatchedOption)
                .flatMap(option -> line.matchedOption(option).stringValues().stream());
    }

    /** Of a folder, commands read the scenarios or the shards. */
    private static boolean reads(String input, String report) {
        Path place = UserFiles.path(input.equals(STANDARD_STREAM) ? "/dev/stdin" : input);
        Path file = UserFiles.path(report);
        if (!Files.isDirectory(place)) {
            return Files.exists(place) && isSameFile(place.toString(), report);
        }
        String name = String.valueOf(resolved(file).getFileName());
        return Files.exists(file)
                && resolved(file).startsWith(resolved(place))
                && (ScenarioFinder.isYaml(name) || Merger.isShardName(name));
    }

    /** A terminal or a pipe is written to and never replaced, so it may be named twice. */
    private static boolean isSameFile(String one, String other) {
        Path file = resolved(UserFiles.path(one));
        return (Files.isRegularFile(file) || !Files.exists(file)) && file.equals(resolved(UserFiles.path(other)));
    }

    /** The path with its links followed, as far as it exists. */
    private static Path resolved(Path path) {
        try {
            return path.toRealPath();
        } catch (IOException e) {
            Path whole = path.toAbsolutePath();
            return whole.getParent() == null
                    ? whole
                    : resolved(whole.getParent()).resolve(whole.getFileName()).normalize();
        }
    }
}
