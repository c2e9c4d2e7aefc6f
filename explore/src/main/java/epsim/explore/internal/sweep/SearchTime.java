package epsim.explore.internal.sweep;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Comparators;
import epsim.core.Outcome;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.workers.Workers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Says when a search has had its time: all of it if nothing fails, and else what explaining does not need. */
final class SearchTime {
    private static final int RUNS_BETWEEN_GUESSES = 4096;

    private final Stopwatch clock;
    private final Duration start;
    private final double limit;
    private final ExplainingCost cost;
    private final int jobs;
    private final Map<FailureMode, Long> failures = new ConcurrentHashMap<>();
    private final AtomicLong runs = new AtomicLong();
    private volatile long runsToExplain;

    SearchTime(Workers workers, Duration time, ExplainingCost cost) {
        this.cost = cost;
        clock = workers.deadline().clock();
        start = clock.elapsed();
        limit = seconds(Comparators.min(time, workers.deadline().left()));
        jobs = workers.jobs();
    }

    /** All threads call it. */
    void count(Outcome outcome) {
        long made = runs.incrementAndGet();
        boolean guessAgain = made % RUNS_BETWEEN_GUESSES == 0 && !failures.isEmpty();
        if (!outcome.findings().isEmpty()) {
            for (FailureMode mode : FailureMode.in(outcome, List.of())) {
                guessAgain |= failures.merge(mode, 1L, Long::sum) == 1;
            }
        }
        if (guessAgain) {
            runsToExplain = cost.inRuns(failures, made, jobs);
        }
    }

    boolean isUp() {
        double used = seconds(clock.elapsed().minus(start));
        double toExplain = used / Math.max(1, runs.get()) * (double) runsToExplain;
        return used + Math.min(toExplain, limit * cost.largestShare) >= limit;
    }

    private static double seconds(Duration time) {
        return (double) time.toSeconds() + time.toNanosPart() / 1e9;
    }
}
