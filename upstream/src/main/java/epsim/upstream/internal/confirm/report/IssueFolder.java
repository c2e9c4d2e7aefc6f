package epsim.upstream.internal.confirm.report;

import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import epsim.upstream.internal.confirm.Confirmation;
import epsim.upstream.internal.confirm.Confirmation.Sighting;
import epsim.upstream.internal.library.Library;
import epsim.upstream.internal.library.SteeredProgram;
import epsim.upstream.internal.library.Watch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What an upstream issue needs: a description, the program, and for each real failure its plan and its log. */
public final class IssueFolder {
    private IssueFolder() {}

    /** Throws {@link BadInputException} if writing there could replace something. */
    public static void requireUnused(String option, Path folder) {
        if (!Files.exists(folder)) {
            return;
        }
        try (Stream<Path> files = Files.list(folder)) {
            if (files.findAny().isPresent()) {
                throw new BadInputException(option + " " + folder + ": it is not empty. Name a new or empty folder.");
            }
        } catch (IOException e) {
            throw UserFiles.unreadable(folder, e);
        }
    }

    /** The real failures that the folder would describe. */
    public static List<Sighting> sightings(Confirmation result) {
        return Stream.concat(
                        result.findings().stream().flatMap(checked -> checked.real().stream()),
                        result.differences().stream())
                .distinct()
                .toList();
    }

    /** {@code releases} is the text that says which releases have the failure in the model. */
    public static void write(Path folder, Confirmation result, String releases) {
        List<Sighting> sightings = sightings(result);
        StringBuilder cases = new StringBuilder();
        StringBuilder list = new StringBuilder();
        for (int number = 1; number <= sightings.size(); number++) {
            Sighting sighting = sightings.get(number - 1);
            String plan = "plan-" + number + ".txt";
            UserFiles.write(folder.resolve(plan), sighting.run().plan());
            UserFiles.write(
                    folder.resolve("log-" + number + ".txt"), sighting.run().log());
            cases.append(number + ") exec " + command(sighting.run().watch(), result.library(), plan) + " ;;\n");
            list.append(number + ". " + sighting.failure().kind().keyword()
                    + sighting.failure().stack().stream()
                            .findFirst()
                            .map(function -> " in `" + function + "`")
                            .orElse("")
                    + "\n");
        }
        UserFiles.write(folder.resolve(SteeredProgram.NAME + ".c"), result.source());
        UserFiles.write(folder.resolve("run.sh"), script(result.library(), cases.toString()));
        UserFiles.write(folder.resolve("README.md"), description(result, list.toString(), releases));
    }

    private static String command(Watch watch, Library library, String plan) {
        List<String> words = new ArrayList<>(List.of("env"));
        watch.variables(library).forEach((name, value) -> words.add(name + "=" + value));
        words.addAll(watch.launcher(library));
        words.add("./" + SteeredProgram.NAME);
        watch.arguments(library).forEach(word -> words.add(word.equals(SteeredProgram.PLAN) ? plan : word));
        return String.join(" ", words);
    }

    private static String script(Library library, String cases) {
        return """
                #!/bin/sh
                # usage: sh run.sh PREFIX [NUMBER]
                # Builds the reproducer against the libfabric in PREFIX, and plays that failure (the first).
                set -e
                prefix=$(cd "${1:?name the folder that libfabric is installed in}" && pwd)
                cd "$(dirname "$0")"
                cc %s -I"$prefix/include" reproducer.c -o reproducer \\
                    -L"$prefix/lib" -L"$prefix/lib64" -Wl,-rpath,"$prefix/lib:$prefix/lib64" -l:libfabric.so.1 -ldl -lrt
                case ${2:-1} in
                %s*) echo "there is no failure $2" >&2; exit 2 ;;
                esac
                """.formatted(String.join(" ", library.compilerOptions()), cases);
    }

    private static String description(Confirmation result, String failures, String releases) {
        String title = result.subject().title().isEmpty()
                ? result.subject().name()
                : result.subject().title();
        return """
                # %s: %s

                These failures were seen on libfabric %s:

                %s
                ## To reproduce

                `sh run.sh PREFIX NUMBER` builds `reproducer.c` against the libfabric in `PREFIX`, and plays one failure.
                It needs Linux, a C compiler, libfabric's headers and Valgrind, and no network hardware.

                The application's steps are near the top of `reproducer.c`. Its threads run one at a time, in the order
                of `plan-NUMBER.txt`. A plan counts lock operations, so it may need other numbers on another release.
                `log-NUMBER.txt` is what the run printed.

                ## Stacks

                %s
                ## Releases

                This table comes from epsim's model of the provider. Only %s was run.

                %s""".formatted(
                        result.subject().provider(),
                        title,
                        result.library().version(),
                        failures,
                        ConfirmText.of(result).indent(4),
                        result.library().version(),
                        releases.indent(4));
    }
}
