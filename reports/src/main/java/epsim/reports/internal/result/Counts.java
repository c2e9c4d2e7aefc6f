package epsim.reports.internal.result;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;

/**
 * How the runs ended. Each run is failed, inconclusive or clean.
 *
 * @param failed the runs with a finding
 * @param inconclusive the runs with no finding that hit the step limit
 * @param exits by reason, the clean runs in which the program ended itself
 * @param closedForApplication the objects that the application left open in some run
 */
public record Counts(
        long runs,
        long failed,
        long inconclusive,
        ImmutableSortedMap<String, Long> exits,
        ImmutableSortedSet<String> closedForApplication) {
    public Counts(long runs, long failed, long inconclusive, ImmutableSortedMap<String, Long> exits) {
        this(runs, failed, inconclusive, exits, ImmutableSortedSet.of());
    }

    public long clean() {
        return runs - failed - inconclusive;
    }
}
