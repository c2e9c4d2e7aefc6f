package epsim.explore.internal.hunt;

import com.google.common.math.LongMath;
import epsim.core.ModelException;
import epsim.core.Outcome;
import epsim.core.internal.Runner;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SeedSeries;
import epsim.explore.internal.workers.SimulationFault;
import java.math.RoundingMode;
import java.util.function.LongFunction;

/** The seeds of a hunt, in one batch for each application. A shard takes every n-th application, with all its seeds. */
record HuntSeeds(HuntTarget target, Budget budget, FailureWriter writer) implements SeedSeries {
    /** How many applications the first so many runs have. Only the first and the last batch can be short. */
    long applicationsIn(long runs) {
        long afterFirst = Math.max(0, runs - (endSeed(0) - firstSeed(0)));
        return runs == 0 ? 0 : 1 + LongMath.divide(afterFirst, HuntTarget.SEEDS_PER_APPLICATION, RoundingMode.CEILING);
    }

    @Override
    public long batches() {
        long applications =
                HuntTarget.applicationNumber(end() - 1) - HuntTarget.applicationNumber(budget.firstSeed()) + 1;
        return budget.shareOf(applications);
    }

    @Override
    public long firstSeed(long batch) {
        return Math.max(budget.firstSeed(), startOf(batch));
    }

    @Override
    public long endSeed(long batch) {
        return Math.min(startOf(batch) + HuntTarget.SEEDS_PER_APPLICATION, end());
    }

    @Override
    public long seedAfter(Budget same, long runs) {
        return Math.min(firstSeed(applicationsIn(runs)), end());
    }

    private long startOf(long batch) {
        long application = HuntTarget.applicationNumber(budget.firstSeed()) + budget.placeOf(batch);
        return application * HuntTarget.SEEDS_PER_APPLICATION + 1;
    }

    private long end() {
        return budget.firstSeed() + budget.seeds();
    }

    @Override
    public Runner runnerFor(long batch, Runner own) {
        return runnerOfSeed(firstSeed(batch), own);
    }

    Runner runnerOfSeed(long seed, Runner own) {
        try {
            return own.with(
                    target.applications().program(target.applicationOf(seed).application()), target.options());
        } catch (ModelException e) {
            // The model did not start with this application's settings, so there is no run to save.
            throw new SimulationFault(
                    "the model threw " + e.getCause() + " while it started; hunt with --first-seed " + seed
                            + " --seeds 1 to repeat it",
                    e);
        }
    }

    @Override
    public Outcome run(Runner runner, long batch, long seed) {
        return run(seed, runner::run);
    }

    Outcome run(long seed, LongFunction<Outcome> byRunSeed) {
        try {
            return byRunSeed.apply(HuntTarget.runSeedOf(seed));
        } catch (ModelException e) {
            throw new SimulationFault(e.getMessage() + "; " + describe(seed), e);
        }
    }

    /** Only an error asks for this, and the user needs the application to repeat it, so that is saved. */
    @Override
    public String describe(long seed) {
        return writer.keepRun("fault", seed);
    }
}
