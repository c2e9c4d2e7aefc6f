package epsim.bench.internal;

import static java.util.Objects.requireNonNull;

import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Simulator;
import epsim.core.programs.Specimen;
import epsim.core.programs.Twin;
import epsim.formats.internal.text.Words;
import java.util.Locale;
import java.util.Map;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Time to the first failure of each {@link Specimen}, against Lincheck on the same text. */
@State(Scope.Thread)
public class FirstFailure {
    @Param("REORDER")
    public Specimen specimen = Specimen.REORDER;

    private long seed;

    /** Each search has a new simulator, and seeds that no other search had. */
    @Benchmark
    public Outcome search() {
        Simulator simulator = new Simulator(specimen.program(Twin.BUGGY), Options.defaults());
        Outcome outcome;
        do {
            outcome = simulator.run(seed++);
        } while (outcome.findings().isEmpty());
        return outcome;
    }

    static Table measure(Effort effort) throws Exception {
        Map<Specimen, LincheckFirstFailure.Search> peers = LincheckFirstFailure.fork(effort);
        Table table = new Table("Program", "epsim", "Lincheck", "Lincheck's invocations", "Ratio", "Target");
        for (Specimen specimen : Specimen.values()) {
            double seconds = Jmh.seconds(effort, 3, FirstFailure.class, Map.of("specimen", specimen));
            LincheckFirstFailure.Search peer = requireNonNull(peers.get(specimen));
            table.add(
                    Words.keyword(specimen),
                    Table.millis(seconds),
                    (peer.found() ? "" : "not found in ") + Table.millis(peer.seconds()),
                    String.format(Locale.ROOT, "%,d", peer.invocations()),
                    (peer.found() ? "" : "over ") + Table.number(peer.seconds() / seconds),
                    Table.target("ahead", seconds < peer.seconds()));
        }
        return table;
    }
}
