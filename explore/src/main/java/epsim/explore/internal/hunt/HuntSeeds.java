package epsim.explore.internal.hunt;

import epsim.core.ModelException;
import epsim.core.Outcome;
import epsim.core.internal.Runner;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SeedSeries;
import epsim.explore.internal.workers.SimulationFault;

/** The seeds of a hunt, in one batch for each application. */
record HuntSeeds(HuntTarget target, Budget budget, FailureWriter writer) implements SeedSeries {
    /** How many applications the first so many runs have. */
    long applicationsIn(long runs) {
        return HuntTarget.applicationNumber(budget.seed(runs - 1))
                - HuntTarget.applicationNumber(budget.firstSeed())
                + 1;
    }

    @Override
    public long batches() {
        return applicationsIn(budget.seeds());
    }

    @Override
    public long firstSeed(long batch) {
        long application = HuntTarget.applicationNumber(budget.firstSeed()) + batch;
        return Math.max(budget.firstSeed(), application * HuntTarget.SEEDS_PER_APPLICATION + 1);
    }

    @Override
    public long endSeed(long batch) {
        return Math.min(firstSeed(batch + 1), budget.firstSeed() + budget.seeds());
    }

    @Override
    public Runner runnerFor(long batch, Runner own) {
        return own.with(
                target.applications()
                        .program(target.applicationOf(firstSeed(batch)).application()),
                target.options());
    }

    @Override
    public Outcome run(Runner runner, long seed) {
        try {
            return runner.run(HuntTarget.runSeedOf(seed));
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
