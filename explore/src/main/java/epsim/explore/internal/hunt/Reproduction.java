package epsim.explore.internal.hunt;

import epsim.core.Finding;
import epsim.explore.internal.causes.FailureGroup;
import epsim.explore.internal.causes.Remedies;
import epsim.explore.internal.causes.TracedFailure;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.FailureModeCount;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.sweep.Tally;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.trial.FixTrial;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.Search;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Predicate;

/**
 * How many seeds it takes to see one failure of a scenario, and which fixes remove it.
 *
 * @param seeds how many were swept, from the first
 */
record Reproduction(long seeds, Remedy remedy) {
    /** A failure that came less often than this is too rare for a trial. */
    private static final int FEWEST_FAILURES = 4;

    /**
     * Sweeps each of {@code lengths} in turn until the failure has come often enough, and then tries the catalogued
     * fixes. Empty if it never comes, or if the scenario breaks a rule on the way.
     */
    static Optional<Reproduction> of(
            Workers workers,
            ScenarioTarget target,
            Predicate<Finding.Signature> failure,
            List<Long> lengths,
            boolean isKnownToBeLegal) {
        Tally tally = new Tally();
        long runs = 0;
        Predicate<FailureMode> wanted = failureMode -> failure.test(failureMode.signature());
        // With so many failures, a trial no longer than the sweep can tell that a fix removes them.
        for (int index = 0; index < lengths.size() && failures(tally) < FixTrial.NEEDED_FAILURES; index++) {
            tally.add(Sweeps.count(workers, target, Budget.from(runs + 1, lengths.get(index) - runs))
                    .tally());
            if (workers.mustStop()) {
                throw new CancellationException();
            }
            runs = tally.counts().runs();
            if (!isKnownToBeLegal
                    && tally.failureModes().stream()
                            .map(FailureModeCount::failureMode)
                            .anyMatch(wanted.negate()
                                    .and(other -> other.signature().kind() == Finding.Kind.MISUSE))) {
                return Optional.empty();
            }
            tally.keepOnly(wanted);
            // A run that hits the step limit costs as much as a thousand others.
            if (tally.counts().inconclusive() > 0 && (!isKnownToBeLegal || failures(tally) > 0)) {
                return Optional.of(new Reproduction(runs, new Remedy.NotTried()))
                        .filter(unused -> failures(tally) > 0);
            }
        }
        if (failures(tally) == 0) {
            return Optional.empty();
        }
        SweepCounts sweep = new SweepCounts(Budget.of(runs), tally, runs + 1, Search.Ending.ALL_SEEDS, Duration.ZERO);
        return Optional.of(new Reproduction(
                runs, failures(tally) < FEWEST_FAILURES ? new Remedy.TooRare() : remedy(workers, target, sweep)));
    }

    private static long failures(Tally tally) {
        return tally.failureModes().stream().mapToLong(FailureModeCount::count).sum();
    }

    /** All failure modes count as one cause, so a fix must remove them all. */
    private static Remedy remedy(Workers workers, ScenarioTarget target, SweepCounts sweep) {
        FailureGroup all =
                new FailureGroup(TracedFailure.traceAll(workers, target, sweep.tally()), new Remedy.NotTried());
        return new Remedies(workers, target, sweep).of(List.of(all)).get(0).remedy();
    }
}
