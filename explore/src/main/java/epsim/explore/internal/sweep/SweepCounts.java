package epsim.explore.internal.sweep;

import com.google.common.collect.Comparators;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Search;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The runs of a sweep, counted and not yet explained. */
public record SweepCounts(Budget budget, Tally tally, long nextSeed, Search.Ending ending, Duration elapsed) {
    /** A sweep that an interruption or the deadline came before. */
    public static SweepCounts notStarted(Budget budget, Workers workers) {
        Search.Ending ending =
                workers.interrupted().getAsBoolean() ? Search.Ending.INTERRUPTED : Search.Ending.TOO_LITTLE_TIME;
        return new SweepCounts(budget, new Tally(), budget.seed(0), ending, Duration.ZERO);
    }

    public long runs() {
        return tally.runs;
    }

    /** Two shards together. It takes over this one's tally. */
    public SweepCounts plus(SweepCounts other) {
        tally.add(other.tally);
        return new SweepCounts(
                budget,
                tally,
                Math.min(nextSeed, other.nextSeed),
                Comparators.max(ending, other.ending),
                Comparators.max(elapsed, other.elapsed));
    }

    /** The same runs, for a result that makes no more runs than it must and cannot pass. */
    public SweepCounts afterFault() {
        return endedBy(Search.Ending.FAULT);
    }

    public SweepCounts endedBy(Search.Ending other) {
        return new SweepCounts(budget, tally, nextSeed, other, elapsed);
    }

    public Search.Sweep search() {
        return new Search.Sweep(budget.firstSeed(), nextSeed, budget.shard(), ending);
    }

    /** The options that sweep what an interruption left of a whole sweep. */
    public List<String> remainder() {
        List<String> words = new ArrayList<>(List.of("--first-seed", Long.toString(nextSeed)));
        if (budget.seeds() < Budget.LIMIT) {
            words.addAll(List.of("--seeds", Long.toString(budget.firstSeed() + budget.seeds() - nextSeed)));
        }
        budget.time()
                .ifPresent(time -> words.addAll(
                        List.of("--time", Math.max(1, time.minus(elapsed).toSeconds()) + "s")));
        return words;
    }
}
