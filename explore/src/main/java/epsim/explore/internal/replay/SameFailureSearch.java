package epsim.explore.internal.replay;

import epsim.core.Outcome;
import epsim.core.internal.Runner;
import epsim.core.internal.trace.Schedule;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Worker;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Search;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Looks for a saved failure whose schedule no longer leads to it: first in runs that resemble that schedule, and then in
 * the scenario's seeds. It is bounded by runs and steps, so its result is the same on every machine.
 */
final class SameFailureSearch {
    private static final int GUIDED_RUNS = 2_000;
    private static final int FEWEST_SEEDS = 10_000;
    private static final long MOST_STEPS = 50_000_000;
    private static final int SHRINKING_RUNS = 200;

    private final Schedule old;
    private final Predicate<Outcome> wanted;
    private final Target target;
    private final Runner runner;
    private long runs;
    private long steps;
    private boolean found;

    SameFailureSearch(Target target, Schedule old, Predicate<Outcome> wanted) {
        this.target = target;
        this.old = old;
        this.wanted = wanted;
        runner = new Runner(target.program(), target.options().withMemory(old.memory()));
    }

    /** Returns a run with the failure, if there is one. */
    Optional<Trace> run(Workers workers) {
        long seeds = Math.max(
                FEWEST_SEEDS, target.scenario().map(ScenarioTarget::seeds).orElse(0L));
        String what = "the search for the saved failure";
        new Workers(1, workers.interrupted(), workers.progress(), workers.patience(), workers.deadline())
                .run(
                        what,
                        GUIDED_RUNS + Math.min(seeds, MOST_STEPS),
                        () -> false,
                        () -> new Worker(this::goesOnAfter, index -> runner.heartbeat(), this::describe));
        return found ? workers.call(what, target, this::shrunk) : Optional.empty();
    }

    /** What {@link #run} did. */
    Search.Again summary() {
        return new Search.Again(runs, found, found && runs <= GUIDED_RUNS);
    }

    private boolean goesOnAfter(long index) {
        Outcome outcome = index < GUIDED_RUNS ? runner.runNear(old, index) : runner.run(seedOf(index));
        runs++;
        steps += outcome.steps();
        found = wanted.test(outcome);
        return !found && steps < MOST_STEPS;
    }

    private Optional<Trace> shrunk(Runner shrinker) {
        long index = runs - 1;
        Runner finder = shrinker.with(target.program(), target.options().withMemory(old.memory()));
        Schedule schedule = index < GUIDED_RUNS ? finder.scheduleNear(old, index) : finder.schedule(seedOf(index));
        return Optional.of(shrinker.shrink(schedule, wanted, SHRINKING_RUNS).orElseThrow());
    }

    private String describe(long index) {
        return index < GUIDED_RUNS ? "variation " + index + " of the saved schedule" : "seed " + seedOf(index);
    }

    private static long seedOf(long index) {
        return index - GUIDED_RUNS + 1;
    }
}
