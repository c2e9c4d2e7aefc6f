package epsim.bench.internal;

import epsim.core.Options.Strategy;
import java.util.List;
import java.util.Map;

/** Runs per second of {@link Increments}, against Lincheck and against a loop that does nothing but switch. */
final class Throughput {
    private static final int WARM_UP_SECONDS = 4;

    private Throughput() {}

    static Table measure(Effort effort) throws Exception {
        double mix = rate(effort, Increments.class, Map.of("strategy", Strategy.MIX));
        double walk = rate(effort, Increments.class, Map.of("strategy", Strategy.RANDOM));
        int switches = Increments.meanSwitches(Strategy.RANDOM, effort.of(20_000, 200));
        double bare = rate(effort, BareLoop.class, Map.of("switches", switches));
        double lincheck = Processes.fork(List.of(), LincheckThroughput.class, effort)[0];

        Table table = new Table("Search", "Runs/s", "Peer", "Peer's runs/s", "Ratio", "Target");
        table.add(
                "Default",
                Table.number(mix),
                "Lincheck 3.7 model checker",
                Table.number(lincheck),
                Table.number(mix / lincheck),
                Table.target("at least 100", mix / lincheck >= 100));
        table.add(
                "Random walk",
                Table.number(walk),
                "Bare continuation loop, " + switches + " switches a run",
                Table.number(bare),
                Table.number(walk / bare),
                Table.target("at least 0.4", walk / bare >= 0.4));
        return table;
    }

    private static double rate(Effort effort, Class<?> benchmark, Map<String, ?> parameters) throws Exception {
        return 1 / Jmh.seconds(effort, WARM_UP_SECONDS, benchmark, parameters);
    }
}
