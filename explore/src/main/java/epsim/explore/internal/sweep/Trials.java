package epsim.explore.internal.sweep;

import com.google.common.collect.ImmutableSet;
import com.google.common.math.LongMath;
import epsim.core.Finding;
import epsim.core.ModelException;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.internal.Runner;
import epsim.explore.internal.target.Target;
import epsim.models.internal.catalogue.Fix;
import epsim.reports.internal.result.Search;
import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Sweeps a changed program to see which of a sweep's causes it still has. One replay that diverges proves nothing, so a
 * cause counts as gone only after as many runs as would have shown it many times.
 */
public final class Trials {
    /** A fix that leaves a tenth of the failures is still caught, unless the sweep itself saw fewer than this. */
    private static final int WANTED_SIGHTINGS = 100;

    /** A cause that is still there goes unseen in so many expected sightings with a chance of e^-12. */
    public static final int NEEDED_SIGHTINGS = 12;

    /** Below this, the chance is over one in a thousand, and nothing is claimed. */
    private static final int FEWEST_SIGHTINGS = 7;

    /** How far a trial may go past the length of the sweep for the sake of a rare cause. */
    private static final long EXTRA_STEPS = 5_000_000;

    private final Workers workers;
    private final Target target;
    private final Swept swept;
    private final Set<String> knownKeys;

    public Trials(Workers workers, Target target, Swept swept) {
        this.workers = workers;
        this.target = target;
        this.swept = swept;
        knownKeys = swept.tally().sightings.keySet().stream()
                .map(Sighting::causeKey)
                .collect(ImmutableSet.toImmutableSet());
    }

    /** The length of a trial for this cause. */
    long runsFor(Group group) {
        Tally tally = swept.tally();
        long affordable = Math.max(tally.runs, EXTRA_STEPS / Math.max(1, tally.steps / tally.runs));
        return Math.max(
                Math.min(tally.runs, runsToExpect(WANTED_SIGHTINGS, group)),
                Math.min(affordable, runsToExpect(NEEDED_SIGHTINGS, group)));
    }

    /** Whether a trial can say that this cause is gone. */
    public boolean canClear(Group group) {
        return runsFor(group) >= runsToExpect(FEWEST_SIGHTINGS, group);
    }

    /**
     * Whether the program still has the cause. It stops at the first hit.
     *
     * @param change how the program differs, for the progress line and for errors: "with ope-error-state"
     * @throws CancellationException if the user interrupts
     */
    public boolean stillHas(Program program, String change, Group group) {
        long runs = canClear(group) ? runsFor(group) : swept.tally().runs;
        return !remaining(program, change, List.of(group), runs).isEmpty();
    }

    /** Those of some lesser causes that the program still has. It never takes longer than the sweep did. */
    List<Group> remaining(Program program, String change, List<Group> groups) {
        long runs = groups.stream()
                .mapToLong(group -> runsToExpect(2 * NEEDED_SIGHTINGS, group))
                .max()
                .orElse(0);
        return remaining(program, change, groups, Math.min(runs, swept.tally().runs));
    }

    static String describe(List<Fix> fixes) {
        return "with " + fixes.stream().map(Fix::id).collect(Collectors.joining(", "));
    }

    private List<Group> remaining(Program program, String change, List<Group> groups, long runs) {
        // The seeds that failed come first: a change that has nothing to do with a cause mostly leaves them as they
        // were.
        long[] witnesses = groups.stream()
                .flatMap(group -> group.examples().stream())
                .flatMapToLong(example -> example.seed().stream())
                .toArray();
        List<Predicate<Outcome>> tests = groups.stream().map(this::shows).toList();
        Set<Integer> hit = ConcurrentHashMap.newKeySet();
        Supplier<Worker> newWorker = () -> new RunnerWorker(new Runner(program, target.options())) {
            @Override
            public boolean perform(long index) {
                Outcome outcome = runner.run(seed(index));
                for (int group = 0; group < tests.size() && !outcome.isClean(); group++) {
                    if (tests.get(group).test(outcome)) {
                        hit.add(group);
                    }
                }
                return hit.size() < tests.size();
            }

            @Override
            public String describe(long index) {
                return "seed " + seed(index) + " " + change;
            }

            private long seed(long index) {
                return index < witnesses.length
                        ? witnesses[(int) index]
                        : swept.budget().firstSeed() + index - witnesses.length;
            }
        };
        Search.Ending ending;
        try {
            ending = workers.run("trying " + change, witnesses.length + runs, Optional.empty(), newWorker)
                    .ending();
        } catch (ModelException e) {
            throw new SimulationFault(e.getMessage() + " in a trial " + change, e);
        }
        if (ending == Search.Ending.INTERRUPTED) {
            throw new CancellationException();
        }
        return hit.stream().sorted().map(groups::get).toList();
    }

    private Predicate<Outcome> shows(Group group) {
        Set<String> keys = group.keys();
        Set<Finding.Signature> signatures = group.signatures();
        // A change that turns failures into runs that never end has removed nothing.
        boolean limitIsNew = swept.tally().inconclusive == 0;
        return outcome -> (limitIsNew && outcome.hitStepLimit())
                || Sighting.in(outcome, List.of()).stream()
                        .anyMatch(sighting -> keys.contains(sighting.causeKey())
                                || (signatures.contains(sighting.signature())
                                        && !knownKeys.contains(sighting.causeKey())));
    }

    private long runsToExpect(int sightings, Group group) {
        return LongMath.divide(
                LongMath.saturatedMultiply(sightings, swept.tally().runs), group.count(), RoundingMode.UP);
    }
}
