package epsim.bench.internal;

import epsim.core.Options.Strategy;
import java.util.List;
import java.util.Map;

/** Runs per second of {@link Increments}, against Lincheck and against a loop that does nothing but switch. */
final class Throughput {
    private static final int WARM_UP_SECONDS = 4;

    private Throughput() {}

    static Table measure(Effort effort) throws Exception {
        Turns lincheck = Turns.take(
                effort.of(5, 1),
                () -> rate(effort, Increments.class, Map.of("strategy", Strategy.MIX)),
                () -> Processes.fork(List.of(), LincheckThroughput.class, effort)[0]);
        int switches = Increments.meanSwitches(Strategy.RANDOM, effort.of(20_000, 200));
        Turns bare = Turns.take(
                effort.of(3, 1),
                () -> rate(effort, Increments.class, Map.of("strategy", Strategy.RANDOM)),
                () -> rate(effort, BareLoop.class, Map.of("switches", switches)));

        Table table = new Table("Search", "Runs/s", "Peer", "Peer's runs/s", "Ratio", "Target");
        add(table, "Default", "Lincheck 3.7 model checker", lincheck, 200);
        add(table, "Random walk", "Bare continuation loop, " + switches + " switches a run", bare, 0.4);
        return table;
    }

    private static void add(Table table, String search, String peer, Turns turns, double target) {
        table.add(
                search,
                turns.ours().describe(""),
                peer,
                turns.theirs().describe(""),
                turns.ratio().describe(""),
                Table.target("at least " + Table.number(target), turns.ratio().median() >= target));
    }

    private static double rate(Effort effort, Class<?> benchmark, Map<String, ?> parameters) throws Exception {
        return 1 / Jmh.seconds(effort, WARM_UP_SECONDS, benchmark, parameters);
    }
}
