package epsim.explore.internal.hunt;

import epsim.core.ModelException;
import epsim.core.Outcome;
import epsim.core.internal.Runner;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SeedSeries;
import epsim.explore.internal.workers.SimulationFault;
import java.util.Optional;
import java.util.concurrent.atomic.LongAccumulator;

/** The seeds of a hunt, in one batch for each application. */
final class HuntSeeds implements SeedSeries {
    private final HuntTarget target;
    private final Budget budget;
    private final FailureWriter writer;
    private final LongAccumulator firstInconclusive = new LongAccumulator(Math::min, Long.MAX_VALUE);

    HuntSeeds(HuntTarget target, Budget budget, FailureWriter writer) {
        this.target = target;
        this.budget = budget;
        this.writer = writer;
    }

    /** How many applications the first so many runs have. */
    long applicationsIn(long runs) {
        return HuntTarget.applicationNumber(budget.seed(runs - 1))
                - HuntTarget.applicationNumber(budget.firstSeed())
                + 1;
    }

    /** The lowest seed so far whose run hit the step limit and had no finding. */
    Optional<Long> firstInconclusive() {
        return Optional.of(firstInconclusive.get()).filter(seed -> seed != Long.MAX_VALUE);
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
            Outcome outcome = runner.run(HuntTarget.runSeedOf(seed));
            if (outcome.hitStepLimit() && outcome.findings().isEmpty()) {
                firstInconclusive.accumulate(seed);
            }
            return outcome;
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
