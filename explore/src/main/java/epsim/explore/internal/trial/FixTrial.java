package epsim.explore.internal.trial;

import epsim.core.ModelException;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.explore.internal.sweep.SeedLoop;
import epsim.explore.internal.sweep.SeedSeries;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.SimulationFault;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Search;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;

/**
 * Answers "does this fix remove the failure?". A fix changes what each seed does, so one run without the failure proves
 * nothing. A trial therefore makes as many runs with the fix as would have shown the failure many times without it.
 *
 * @param target the program that fails
 * @param seedAt the seed of each of the {@code runs}, counting from 0
 */
public record FixTrial(Workers workers, Target target, long runs, LongUnaryOperator seedAt) {
    /** If a failure is expected this often and is still there, a trial misses it with a chance of e^-12. */
    public static final int NEEDED_FAILURES = 12;

    /**
     * The start of this trial, up to the run in which the target has failed so many times. Empty if it fails less often,
     * so that this trial cannot clear a fix.
     */
    public Optional<FixTrial> untilItFails(int times, Predicate<Outcome> fails) {
        return firstHits(target.program(), "with no fix", fails, times).stream()
                .skip(times - 1)
                .findFirst()
                .map(last -> new FixTrial(workers, target, last.batch() + 1, seedAt));
    }

    /**
     * Those of some failures that a changed program still has. It stops when it has seen them all.
     *
     * @param change how the program differs, for the progress line and for errors: "with ope-error-state"
     * @param shows gives, for each failure, the test of whether a run that is not clean has it
     * @throws CancellationException if the user interrupts
     */
    public <F> List<F> remaining(
            Program changed, String change, List<F> failures, Function<F, Predicate<Outcome>> shows) {
        List<Predicate<Outcome>> tests = failures.stream().map(shows).toList();
        Set<Integer> seen = ConcurrentHashMap.newKeySet();
        Search.Ending ending = run(
                changed,
                change,
                loop -> loop.run((batch, seed, outcome) -> {
                    for (int index = 0; index < tests.size() && !outcome.isClean(); index++) {
                        if (tests.get(index).test(outcome)) {
                            seen.add(index);
                        }
                    }
                    return seen.size() < tests.size();
                }));
        if (ending == Search.Ending.INTERRUPTED) {
            throw new CancellationException();
        }
        return seen.stream().sorted().map(failures::get).toList();
    }

    /** The earliest runs of a changed program whose outcome is {@code wanted}, and at most {@code most} of them. */
    public List<SeedLoop.Hit> firstHits(Program changed, String change, Predicate<Outcome> wanted, int most) {
        return run(changed, change, loop -> loop.firstHits(wanted, most));
    }

    private <R> R run(Program changed, String change, Function<SeedLoop, R> use) {
        try {
            return use.apply(new SeedLoop(
                    workers,
                    "trying " + change,
                    Target.of(target.subject().name(), changed, target.options()),
                    SeedSeries.of(runs, seedAt, seed -> "seed " + seed + " " + change),
                    Optional.empty()));
        } catch (ModelException e) {
            throw new SimulationFault(e.getMessage() + " in a trial " + change, e);
        }
    }
}
