package epsim.upstream.internal.export;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import epsim.explore.internal.target.ScenarioTarget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Many exported applications of one network in one program, so that gcc and the library start only once. */
record Batch(Path program) {
    private static final String MAIN = """
            int main(int argc, char **argv)
            {
                for (int i = 2; i < argc; i++) {
                    play(all[atoi(argv[i])], 3, (char *[]){argv[0], "1", argv[1]});
                    puts("%s");
                }
                return 0;
            }
            """;
    private static final String SEPARATOR = "-- next --";

    static Batch compile(List<ScenarioTarget> applications, Installation library, Path folder)
            throws IOException, InterruptedException {
        return new Batch(library.compile(source(applications) + MAIN.formatted(SEPARATOR), folder));
    }

    /** The applications, the runtime, and the table {@code all} of the applications. */
    static String source(List<ScenarioTarget> applications) {
        Export first = new Export(applications.get(0));
        StringBuilder source = new StringBuilder(first.declarations());
        StringBuilder table = new StringBuilder("static const struct scenario *all[] = {");
        for (int index = 0; index < applications.size(); index++) {
            source.append(new Export(applications.get(index)).application("a" + index + "_"));
            table.append("&a").append(index).append("_scenario, ");
        }
        return source + first.runtime() + table + "};\n";
    }

    /** What each of these applications prints in one round of at most {@code seconds}. */
    List<String> play(IntStream indexes, int seconds) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(program.toString(), Integer.toString(seconds)));
        indexes.forEach(index -> command.add(Integer.toString(index)));
        Installation.Ran ran = Installation.run(command, requireNonNull(program.getParent()));
        assertThat(ran.status()).as(ran.output()).isZero();
        return Splitter.on(SEPARATOR + "\n").omitEmptyStrings().splitToList(ran.output());
    }
}
