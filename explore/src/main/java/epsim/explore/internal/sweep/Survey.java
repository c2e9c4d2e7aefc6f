package epsim.explore.internal.sweep;

import epsim.core.ModelException;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.internal.Runner;
import epsim.explore.internal.coverage.EnteredFunctions;
import epsim.explore.internal.target.Target;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.Reach;
import epsim.reports.internal.result.Search;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A sweep over many programs, each with a block of seeds of its own.
 *
 * @param seen lowest seed first
 * @param firstInconclusive the lowest seed whose run hit the step limit
 */
public record Survey(
        Search.Sweep search,
        Counts counts,
        long programs,
        List<Seen> seen,
        OptionalLong firstInconclusive,
        Reach reach) {

    /** Enough to pay for preparing a program, and few enough that many programs are tried. */
    public static final int SEEDS_PER_PROGRAM = 16;

    /** How often a way to fail came, and its lowest seed. */
    public record Seen(Sighting sighting, long count, long seed) {}

    /** Says which program a seed runs. Several threads call it. */
    public interface Programs {
        /** The same for all seeds of a block. */
        Program programOf(long seed);

        /** The seed that the program itself is given. */
        long runSeed(long seed);

        /** The parts of a failed run's messages that tell its findings from others of the same kind and stack. */
        List<String> phrasesIn(Outcome outcome);

        /** A sentence that tells how to repeat a run in which the model threw. */
        String howToRepeat(long seed);
    }

    /** Which block a seed is in. Seeds 1 to {@link #SEEDS_PER_PROGRAM} share one. */
    public static long blockOf(long seed) {
        return Math.floorDiv(seed - 1, SEEDS_PER_PROGRAM);
    }

    /** {@code target} gives the name, the options, and the model whose reach is measured. */
    public static Survey of(Workers workers, Target target, Budget budget, Programs programs) {

        EnteredFunctions.reset();
        long firstBlock = blockOf(budget.firstSeed());
        long blocks = blockOf(budget.firstSeed() + budget.seeds() - 1) - firstBlock + 1;
        Workers.Done<Surveyor> done = workers.run(
                target.subject().name() + ", applications",
                blocks,
                budget.time(),
                () -> new Surveyor(target, budget, programs));
        Tally total = new Tally();
        for (Surveyor worker : done.workers()) {
            worker.tally.faultPoints.putAll(worker.runner.faultPoints());
            total.add(worker.tally);
        }
        total.functions = EnteredFunctions.names();
        return new Survey(
                new Search.Sweep(budget.firstSeed(), budget.firstSeed() + total.runs, Optional.empty(), done.ending()),
                total.counts(),
                done.pieces(),
                total.sightingsInOrder().stream()
                        .map(it -> new Seen(
                                it.getKey(),
                                it.getValue().count(),
                                it.getValue().seed()))
                        .toList(),
                done.workers().stream()
                        .flatMapToLong(worker -> worker.firstInconclusive.stream())
                        .min(),
                total.reach(target));
    }

    private static final class Surveyor implements Worker {
        private final Tally tally = new Tally();
        private final Target target;
        private final Budget budget;
        private final Programs programs;
        private volatile Runner runner;
        private OptionalLong firstInconclusive = OptionalLong.empty();

        Surveyor(Target target, Budget budget, Programs programs) {
            this.target = target;
            this.budget = budget;
            this.programs = programs;
            runner = target.newRunner();
        }

        @Override
        public boolean perform(long index) {
            long end = Math.min(startOf(index + 1), budget.firstSeed() + budget.seeds());
            runner = runner.with(programs.programOf(startOf(index)), target.options());
            for (long seed = startOf(index); seed < end; seed++) {
                Outcome outcome = run(seed);
                tally.add(seed, outcome, outcome.findings().isEmpty() ? List.of() : programs.phrasesIn(outcome));
                if (tally.inconclusive > 0 && firstInconclusive.isEmpty()) {
                    firstInconclusive = OptionalLong.of(seed);
                }
            }

            return true;
        }

        @Override
        public long heartbeat() {
            return runner.heartbeat();
        }

        @Override
        public String describe(long index) {
            return programs.howToRepeat(startOf(index));
        }

        private Outcome run(long seed) {
            try {
                return runner.run(programs.runSeed(seed));
            } catch (ModelException e) {
                throw new SimulationFault(e.getMessage() + "; " + programs.howToRepeat(seed), e);
            }
        }

        private long startOf(long index) {
            return Math.max(budget.firstSeed(), (blockOf(budget.firstSeed()) + index) * SEEDS_PER_PROGRAM + 1);
        }
    }
}
