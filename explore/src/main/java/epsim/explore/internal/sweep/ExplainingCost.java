package epsim.explore.internal.sweep;

import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.identity.Place;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A generous guess at the work of explaining a search's failures, so that a search under a time limit can leave room. */
public enum ExplainingCost {
    /** A trial for each cause, which is the longer the rarer the cause is. */
    SWEEP(0.5),
    /** Shrinking an application for each place. */
    HUNT(0.5),
    /** Telling known from new. There is no verdict without it, so it may take most of the time. */
    GATE(0.85);

    private static final long RUNS_TO_TRACE = 15;
    private static final long RUNS_TO_SHRINK_SCHEDULES = 3_000;
    private static final long FAILURES_IN_TRIALS = 250;
    private static final long RUNS_TO_SHRINK_APPLICATION = 12_000;
    private static final long RUNS_TO_JUDGE = 3_000;

    /** The most that a search gives up of its time. */
    final double largestShare;

    ExplainingCost(double largestShare) {
        this.largestShare = largestShare;
    }

    /** In runs of the search, which has made so many on so many jobs. {@code failures} has at least one entry. */
    long inRuns(Map<FailureMode, Long> failures, long runs, int jobs) {
        // One job works on a place, so fewer places than jobs take no less time.
        long places = Math.max(
                jobs,
                failures.keySet().stream()
                        .map(mode -> List.of(Place.of(mode.signature()), mode.invariant()))
                        .distinct()
                        .count());
        return RUNS_TO_TRACE * failures.size()
                + switch (this) {
                    case SWEEP -> RUNS_TO_SHRINK_SCHEDULES * jobs + runsInTrials(failures, runs);
                    case HUNT -> RUNS_TO_SHRINK_APPLICATION * places;
                    case GATE -> RUNS_TO_JUDGE * places;
                };
    }

    private static long runsInTrials(Map<FailureMode, Long> failures, long runs) {
        return failures.entrySet().stream()
                .collect(Collectors.groupingBy(
                        entry -> entry.getKey().causeKey(), Collectors.summingLong(Map.Entry::getValue)))
                .values()
                .stream()
                .mapToLong(count -> Math.min(2 * runs, FAILURES_IN_TRIALS * runs / count))
                .sum();
    }
}
