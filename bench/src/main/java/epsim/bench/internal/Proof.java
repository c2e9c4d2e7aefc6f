package epsim.bench.internal;

import static com.google.common.base.Preconditions.checkState;

import epsim.core.Options;
import epsim.core.internal.prove.Prover;
import epsim.core.programs.Specimen;
import epsim.core.programs.Twin;
import epsim.formats.internal.text.Words;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Time to a verdict on both twins of the close-versus-poll program, against SPIN. */
@State(Scope.Thread)
public class Proof {
    @Param("CORRECT")
    public Twin twin = Twin.CORRECT;

    @Benchmark
    public boolean prove() {
        return holds(twin);
    }

    static Table measure(Effort effort) throws Exception {
        Table table =
                new Table("Twin", "Verdict of both", "epsim", "SPIN", "SPIN's search alone", "Ratio to SPIN", "Target");
        for (Twin twin : Twin.values()) {
            Spin.Result spin = Spin.verify(effort, twin);
            checkState(spin.holds() == holds(twin), "epsim and SPIN disagree on the %s twin", Words.keyword(twin));
            double seconds = Jmh.seconds(effort, 4, Proof.class, Map.of("twin", twin));
            table.add(
                    Words.keyword(twin),
                    spin.holds() ? "proved" : "failed",
                    Table.millis(seconds),
                    Table.millis(spin.seconds()),
                    Table.millis(spin.searchSeconds()),
                    Table.number(spin.seconds() / seconds),
                    Table.target("ahead", seconds < spin.seconds()));
        }
        return table;
    }

    /** Like SPIN, this stops at the first failure. */
    private static boolean holds(Twin twin) {
        AtomicBoolean failed = new AtomicBoolean();
        Prover.Listener listener = (outcome, schedule) -> {
            failed.compareAndSet(false, !outcome.findings().isEmpty());
            return !failed.get();
        };
        Prover.Summary summary = new Prover(
                        Specimen.CLOSE_VERSUS_POLL.program(twin), Options.defaults(), Prover.Scope.EVERYTHING, listener)
                .exploreAll();
        checkState(failed.get() || (summary.exhausted() && summary.tooLong() == 0), "the search was cut short");
        return !failed.get();
    }
}
