package epsim.bench.internal.faults;

import epsim.core.Options;
import epsim.explore.internal.hunt.FailureWriter;
import epsim.explore.internal.hunt.Hunt;
import epsim.explore.internal.hunt.HuntTarget;
import epsim.explore.internal.known.Tolerance;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.FailureModeCount;
import epsim.explore.internal.sweep.Tally;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.recipe.Overrides;
import java.util.Optional;
import java.util.OptionalLong;

/** {@code hunt PROVIDER --allow known --races}, as far as its first new failure. */
final class Gate {
    private static final long LONGEST_BATCH = 1_024;

    private final Hunt gate;
    private final Hunt withAllFixes;

    Gate(String provider) {
        HuntTarget target =
                new HuntTarget(provider, Overrides.of(Options.defaults().withRaces(true)), Providers.load());
        gate = hunt(target, Tolerance.KNOWN_BUGS);
        withAllFixes = hunt(target.withAllFixes().orElseThrow(), Tolerance.NONE);
    }

    private static Hunt hunt(HuntTarget target, Tolerance tolerance) {
        Workers workers = Workers.of(Runtime.getRuntime().availableProcessors());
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
            if (suspect.isPresent()
                    && !gate.run(Budget.from(suspect.get(), 1)).result().passed()) {
                return OptionalLong.of(suspect.get());
            }
            first += batch;
        }
        return OptionalLong.empty();
    }
}
