package epsim.explore.internal.causes;

import com.google.common.math.LongMath;
import epsim.core.Finding;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.sweep.FailureModeCount;
import epsim.explore.internal.sweep.SeedLoop;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.trial.FixTrial;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Fix;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Makes the {@link FixTrial} for each cause of a sweep. How often the sweep saw the cause decides its length. */
public record GroupTrials(Workers workers, Target target, SweepCounts sweep) {
    /** A fix that leaves a tenth of the failures is still caught, unless the sweep itself saw fewer than this. */
    private static final int WANTED_FAILURES = 100;

    /** With fewer expected failures, a trial misses a cause more than once in a thousand, so nothing is claimed. */
    static final int FEWEST_FAILURES = 7;

    /** How far a trial may go past the length of the sweep for the sake of a rare cause. */
    private static final long EXTRA_STEPS = 5_000_000;

    /** A changed program's first run comes after three that measure its length. */
    private static final long FEWEST_RUNS = 4;

    private static final long STEPS_TO_TRY_EACH_FIX = 5_000_000;

    /** The length of a trial for this cause. */
    long runsFor(FailureGroup group) {
        long affordable =
                Math.max(sweep.runs(), EXTRA_STEPS / Math.max(1, sweep.tally().steps() / sweep.runs()));
        return Math.max(
                Math.min(sweep.runs(), runsToExpect(WANTED_FAILURES, group)),
                Math.min(affordable, runsToExpect(FixTrial.NEEDED_FAILURES, group)));
    }

    /** Whether a trial can say that this cause is gone. */
    public boolean canClear(FailureGroup group) {
        return runsFor(group) >= runsToExpect(FEWEST_FAILURES, group) && canTryEachFix();
    }

    /** Even a trial that ends at its first run costs much if the runs are very long. */
    private boolean canTryEachFix() {
        long fixes = target.scenario()
                .map(scenario -> scenario.allMissingFixes().size())
                .orElse(0);
        long steps = sweep.tally().steps();
        return steps / sweep.runs() * FEWEST_RUNS * fixes <= Math.max(steps, STEPS_TO_TRY_EACH_FIX);
    }

    /** Whether the program still has the cause. {@code change} and an interruption are as in {@link FixTrial}. */
    public boolean stillHas(Program program, String change, FailureGroup group) {
        return firstRunWith(group, program, change).isPresent();
    }

    /** The earliest run of the trial in which the program still has the cause. */
    Optional<Outcome> firstRunWith(FailureGroup group, Program program, String change) {
        return trial(List.of(group), canClear(group) ? runsFor(group) : sweep.runs())
                .firstHits(program, change, shows(group), 1)
                .stream()
                .findFirst()
                .map(SeedLoop.Hit::outcome);
    }

    /** Those of some lesser causes that the program still has. It never takes longer than the sweep did. */
    List<FailureGroup> remaining(Program program, String change, List<FailureGroup> groups) {
        long runs = groups.stream()
                .mapToLong(group -> runsToExpect(2 * FixTrial.NEEDED_FAILURES, group))
                .max()
                .orElse(0);
        List<FailureGroup> seen = remaining(program, change, groups, Math.min(runs, sweep.runs()));
        // A rare misuse may be absent by chance, and must not pass for a bug of the library.
        return groups.stream()
                .filter(group -> group.isMisuse() || seen.contains(group))
                .toList();
    }

    static String describe(List<Fix> fixes) {
        return "with " + fixes.stream().map(Fix::id).collect(Collectors.joining(", "));
    }

    private List<FailureGroup> remaining(Program program, String change, List<FailureGroup> groups, long runs) {
        List<Predicate<Outcome>> tests = groups.stream().map(this::shows).toList();
        Set<Integer> seen = ConcurrentHashMap.newKeySet();
        Predicate<Outcome> allAreSeen = outcome -> {
            for (int index = 0; index < tests.size() && !outcome.isClean(); index++) {
                if (tests.get(index).test(outcome)) {
                    seen.add(index);
                }
            }
            return seen.size() == tests.size();
        };
        trial(groups, runs).firstHits(program, change, allAreSeen, 1);
        return seen.stream().sorted().map(groups::get).toList();
    }

    private FixTrial trial(List<FailureGroup> groups, long runs) {
        // The seeds that failed come first, since an unrelated change mostly leaves their runs as they were.
        long[] failed = groups.stream()
                .flatMap(group -> group.failures().stream())
                .flatMapToLong(failure -> failure.seed().stream())
                .toArray();
        LongUnaryOperator seedAt = index ->
                index < failed.length ? failed[(int) index] : sweep.budget().firstSeed() + index - failed.length;
        return new FixTrial(workers, target, failed.length + runs, seedAt);
    }

    private Predicate<Outcome> shows(FailureGroup group) {
        Set<String> keys = group.keys();
        Set<Finding.Signature> signatures = group.signatures();
        Set<String> knownKeys = sweep.tally().failureModes().stream()
                .map(seen -> seen.failureMode().causeKey())
                .collect(Collectors.toSet());
        // If the group is a part of what followed an invariant, the other part is no sign of it.
        Set<Place> places = signatures.stream().map(Place::of).collect(Collectors.toSet());
        Set<Place> otherPart = sweep.tally().failureModes().stream()
                .map(FailureModeCount::failureMode)
                .filter(failureMode -> keys.contains(failureMode.causeKey()))
                .map(failureMode -> Place.of(failureMode.signature()))
                .filter(place -> !places.contains(place))
                .collect(Collectors.toSet());
        // A change that turns failures into runs that never end has removed nothing.
        boolean limitIsNew = sweep.tally().counts().inconclusive() == 0;
        return outcome -> (limitIsNew && outcome.hitStepLimit())
                || FailureMode.in(outcome, List.of()).stream()
                        .filter(failureMode -> !otherPart.contains(Place.of(failureMode.signature())))
                        .anyMatch(failureMode -> keys.contains(failureMode.causeKey())
                                || ((signatures.contains(failureMode.signature())
                                                || failureMode
                                                        .invariant()
                                                        .filter(keys::contains)
                                                        .isPresent())
                                        && !knownKeys.contains(failureMode.causeKey())));
    }

    private long runsToExpect(int failures, FailureGroup group) {
        return LongMath.divide(LongMath.saturatedMultiply(failures, sweep.runs()), group.count(), RoundingMode.UP);
    }
}
