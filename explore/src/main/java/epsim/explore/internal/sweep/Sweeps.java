package epsim.explore.internal.sweep;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Outcome;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Workers;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Sweeps the seeds of a budget over one program. A result does not depend on the number of jobs. */
public final class Sweeps {
    private Sweeps() {}

    /** Counts every outcome. Failures that differ in a message that the scenario expects are counted apart. */
    public static SweepCounts count(Workers workers, Target target, Budget budget) {
        return count(workers, target, budget, ExplainingCost.SWEEP);
    }

    /** The same, where explaining is to cost something else. */
    public static SweepCounts count(Workers workers, Target target, Budget budget, ExplainingCost cost) {
        List<String> phrases = target.expectedFailures().stream()
                .flatMap(entry -> entry.message().stream())
                .toList();
        return loop(workers, target, budget).count(budget, phrases, cost);
    }

    /** The lowest seed whose run satisfies {@code wanted}, which several threads call. */
    @CanIgnoreReturnValue
    public static Optional<SeedLoop.Hit> firstHit(
            Workers workers, Target target, Budget budget, Predicate<Outcome> wanted) {
        return loop(workers, target, budget).firstHits(wanted, 1).stream().findFirst();
    }

    private static SeedLoop loop(Workers workers, Target target, Budget budget) {
        SeedSeries seeds = SeedSeries.of(budget.runs(), budget::seed, seed -> "seed " + seed);
        return new SeedLoop(workers, target.subject().name(), target, seeds);
    }
}
