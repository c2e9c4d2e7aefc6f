package epsim.bench.internal;

import static com.google.common.base.Preconditions.checkState;

import epsim.core.Options;
import epsim.core.internal.prove.Prover;
import epsim.core.programs.CloseVersusPoll;
import epsim.core.programs.Twin;
import epsim.formats.internal.text.Words;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Time to a verdict on the close-versus-poll program, against SPIN. */
@State(Scope.Thread)
public class Proof {
    /** The program allocates nothing, and SPIN too makes one search. */
    private static final Options ONE_HEAP = Options.defaults().withMemory(Options.Memory.ASAN);

    /** A problem for both tools. */
    public enum Problem {
        BUGGY(CloseVersusPoll.Size.SMALL, Twin.BUGGY),
        CORRECT(CloseVersusPoll.Size.SMALL, Twin.CORRECT),
        MEDIUM(new CloseVersusPoll.Size(2, 2, 4), Twin.CORRECT),
        LARGE(new CloseVersusPoll.Size(1, 3, 6), Twin.CORRECT);

        @SuppressWarnings("ImmutableEnumChecker") // A record of three numbers.
        private final CloseVersusPoll.Size size;

        private final Twin twin;

        Problem(CloseVersusPoll.Size size, Twin twin) {
            this.size = size;
            this.twin = twin;
        }
    }

    @Param("CORRECT")
    public Problem problem = Problem.CORRECT;

    @Benchmark
    public boolean prove() {
        return holds(problem);
    }

    static Table measure(Effort effort) throws Exception {
        Table table = new Table(
                "Problem",
                "Verdict of both",
                "epsim",
                "SPIN's search alone",
                "epsim over that",
                "SPIN with compiling",
                "Target");
        for (Problem problem : Problem.values()) {
            Spin.Result spin = Spin.verify(effort, problem.size, problem.twin);
            checkState(
                    spin.holds() == holds(problem),
                    "epsim and SPIN disagree on the %s problem",
                    Words.keyword(problem));
            double seconds = Jmh.seconds(effort, 4, Proof.class, Map.of("problem", problem));
            table.add(
                    Words.keyword(problem),
                    spin.holds() ? "proved" : "failed",
                    Table.millis(seconds),
                    Table.millis(spin.searchSeconds()),
                    Table.number(seconds / spin.searchSeconds()),
                    Table.millis(spin.seconds()),
                    Table.target("1", seconds <= spin.searchSeconds()));
        }
        return table;
    }

    /** Like SPIN, this stops at the first failure. */
    private static boolean holds(Problem problem) {
        AtomicBoolean failed = new AtomicBoolean();
        Prover.Listener listener = (outcome, schedule) -> {
            failed.compareAndSet(false, !outcome.findings().isEmpty());
            return !failed.get();
        };
        Prover.Summary summary = new Prover(
                        problem.size.program(problem.twin), ONE_HEAP, Prover.Scope.EVERYTHING, listener)
                .exploreAll();
        checkState(failed.get() || (summary.exhausted() && summary.tooLong() == 0), "the search was cut short");
        return !failed.get();
    }
}
