package epsim.reports.internal.result;

import com.google.common.collect.ImmutableSortedMap;

/**
 * How the runs ended. Each run is failed, inconclusive or clean.
 *
 * @param failed the runs with a finding
 * @param inconclusive the runs with no finding that hit the step limit
 * @param exits by reason, the clean runs in which the program ended itself
 */
public record Counts(long runs, long failed, long inconclusive, ImmutableSortedMap<String, Long> exits) {
    public long clean() {
        return runs - failed - inconclusive;
    }
}
