package epsim.explore.internal.trial;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.ModelException;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.explore.internal.sweep.SeedLoop;
import epsim.explore.internal.sweep.SeedSeries;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.SimulationFault;
import epsim.explore.internal.workers.Workers;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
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
     * The earliest runs of a changed program whose outcome is {@code wanted}, and at most {@code most} of them.
     *
     * @param change how the program differs, for the progress line and for errors: "with ope-error-state"
     * @throws CancellationException if the workers must stop, since a trial that was cut short says nothing
     */
    @CanIgnoreReturnValue
    public List<SeedLoop.Hit> firstHits(Program changed, String change, Predicate<Outcome> wanted, int most) {
        Target tried = Target.of(target.subject().name(), changed, target.options());
        SeedSeries seeds = SeedSeries.of(runs, seedAt, seed -> "seed " + seed + " " + change);
        try {
            List<SeedLoop.Hit> hits = new SeedLoop(workers, "trying " + change, tried, seeds).firstHits(wanted, most);
            if (workers.mustStop()) {
                throw new CancellationException();
            }
            return hits;
        } catch (ModelException e) {
            throw new SimulationFault(e.getMessage() + " in a trial " + change, e);
        }
    }
}
