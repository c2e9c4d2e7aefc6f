package epsim.bench.internal.faults;

import com.google.common.base.Stopwatch;
import epsim.core.Options;
import epsim.explore.internal.hunt.FailureWriter;
import epsim.explore.internal.hunt.Hunt;
import epsim.explore.internal.hunt.HuntTarget;
import epsim.explore.internal.known.Tolerance;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.FailureModeCount;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.sweep.Tally;
import epsim.explore.internal.workers.Deadline;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.recipe.Overrides;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/** {@code hunt PROVIDER --allow known --races}, as far as its first new failure. */
final class Gate {
    private static final long LONGEST_BATCH = 1_024;
    private static final Workers WORKERS = Workers.of(Runtime.getRuntime().availableProcessors());

    /** Only the verdict matters, so the gate gets no time to shrink. */
    private static final Optional<Duration> TIME_FOR_ONE_SEED = Optional.of(Duration.ofSeconds(1));

    private final HuntTarget target;
    private final Hunt withAllFixes;

    Gate(String provider) {
        target = new HuntTarget(provider, Overrides.of(Options.defaults().withRaces(true)), Providers.load());
        withAllFixes = hunt(target.withAllFixes().orElseThrow(), WORKERS, Tolerance.NONE);
    }

    private static Hunt hunt(HuntTarget target, Workers workers, Tolerance tolerance) {
        return new Hunt(target, workers, new FailureWriter(target, Archive.none()), tolerance);
    }

    /**
     * The first seed on which the gate does not pass. Telling known failures from new ones takes most of the gate's time,
     * so it is run only on a seed that has shown something with all fixes on.
     */
    OptionalLong firstRedSeed(long seeds) {
        long first = 1;
        for (long batch = HuntTarget.SEEDS_PER_APPLICATION;
                first <= seeds;
                batch = Math.min(2 * batch, LONGEST_BATCH)) {
            Tally tally = withAllFixes
                    .count(Budget.from(first, Math.min(batch, seeds + 1 - first)))
                    .tally();
            Optional<Long> suspect = tally.failureModes().stream()
                    .map(FailureModeCount::seed)
                    .min(Long::compare)
                    .or(tally::firstInconclusive);
            if (suspect.isPresent() && !passes(suspect.get())) {
                return OptionalLong.of(suspect.get());
            }
            first += batch;
        }
        return OptionalLong.empty();
    }

    private boolean passes(long seed) {
        Hunt searching = hunt(target, WORKERS, Tolerance.KNOWN_BUGS);
        SweepCounts sweep = searching.count(Budget.from(seed, 1));
        Workers hurried = WORKERS.until(Deadline.after(Stopwatch.createStarted(), TIME_FOR_ONE_SEED));
        return hunt(target, hurried, Tolerance.KNOWN_BUGS)
                .explain(sweep)
                .result()
                .passed();
    }
}
