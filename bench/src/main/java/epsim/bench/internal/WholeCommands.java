package epsim.bench.internal;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Splitter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How long a user waits for whole commands, with the launcher and a cold JVM, now and in the first release. */
final class WholeCommands {
    private static final String SMALL_HEAP = "-Xmx512m";

    private WholeCommands() {}

    static Table firstCommand(Effort effort) throws Exception {
        List<String> command = List.of("run", Inputs.FLAGSHIP);
        Checkout release = Checkout.release();
        // The first round gives the launcher the time to make its class cache.
        Turns.take(
                effort.of(1, 0),
                () -> withThreeFailures(Checkout.current(), command),
                () -> withThreeFailures(release, command));
        Turns turns = Turns.take(
                effort.of(7, 1),
                () -> withThreeFailures(Checkout.current(), command),
                () -> withThreeFailures(release, command));
        Samples gain = turns.swapped().ratio();
        Table table = new Table("Command", "Now", Checkout.RELEASE, "Times as fast", "Target");
        table.add(
                quoted(command),
                turns.ours().describe(" s"),
                turns.theirs().describe(" s"),
                gain.describe(""),
                Table.target("at least 3", gain.median() >= 3));
        return table;
    }

    static Table timeLimit(Effort effort) throws Exception {
        int seconds = effort.of(10, 1);
        double limit = 1.2 * seconds + 2;
        Table table = new Table("Command", "Now", Checkout.RELEASE, "Target");
        for (String words :
                List.of("hunt efa --provider-version 0fd65de --first-seed 9000000", "run " + Inputs.FLAGSHIP)) {
            List<String> command = Splitter.on(' ').splitToList(words + " --time " + seconds + "s");
            compare(table, command, command, "", effort.of(3, 1), limit, Duration.ofSeconds(2L * seconds));
        }
        return table;
    }

    static Table longFailure(Effort effort) throws Exception {
        Path file = Path.of("bench", "target", "long-failure.yaml").toAbsolutePath();
        Files.writeString(
                file, Inputs.resource("long-failure.yaml").replace("$SENDS", Integer.toString(effort.of(10_000, 100))));
        List<String> options = List.of("--seeds", "1", "--html", "report.html");
        Table table = new Table("Command, with " + SMALL_HEAP, "Now", Checkout.RELEASE, "Target");
        compare(
                table,
                Stream.concat(Stream.of("run", file.getFileName().toString()), options.stream())
                        .toList(),
                Stream.concat(Stream.of("run", file.toString()), options.stream())
                        .toList(),
                SMALL_HEAP,
                effort.of(3, 1),
                10,
                Duration.ofSeconds(45));
        return table;
    }

    /** The release can take minutes, so it is stopped once its {@code patience} is over. */
    private static void compare(
            Table table,
            List<String> shown,
            List<String> command,
            String jvmOptions,
            int rounds,
            double limit,
            Duration patience)
            throws Exception {
        Checkout release = Checkout.release();
        List<Checkout.Ran> earlier = new ArrayList<>();
        Turns turns = Turns.take(
                rounds,
                () -> Checkout.current().runToVerdict(command, jvmOptions).seconds(),
                () -> {
                    earlier.add(release.run(command, jvmOptions, patience));
                    return earlier.get(earlier.size() - 1).seconds();
                });
        long unfinished = earlier.stream().filter(ran -> !ran.gaveAVerdict()).count();
        table.add(
                quoted(shown),
                turns.ours().describe(" s"),
                turns.theirs().describe(" s")
                        + (unfinished == 0 ? "" : ", with no verdict by then in " + unfinished + " of " + rounds),
                Table.target(
                        "at most " + Table.number(limit) + " s", turns.ours().highest() <= limit));
    }

    private static double withThreeFailures(Checkout checkout, List<String> command) throws Exception {
        Checkout.Ran ran = checkout.runToVerdict(command, "");
        for (String kind : List.of("use-after-free", "spin", "null-dereference")) {
            checkState(ran.output().contains("\n  " + kind + ": "), "no %s is shown in full:\n%s", kind, ran.output());
        }
        return ran.seconds();
    }

    private static String quoted(List<String> command) {
        return "`./epsim " + String.join(" ", command) + "`";
    }
}
