package epsim.explore.internal.sweep;

import com.google.common.hash.Hashing;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/**
 * Counts distinct values in bounded memory, by keeping the lowest hashes (Bar-Yossef et al., "k minimum values"). It is
 * exact below {@value #KEPT} values, and above that has a standard error of about 3%. The state does not depend on the
 * order of the values, so counters merge exactly.
 */
final class DistinctCounter {
    static final int KEPT = 1024;

    /** Hashes have 56 bits, which is short enough for a JSON reader's whole numbers. */
    static final long RANGE = 1L << 56;

    private final NavigableSet<Long> lowest = new TreeSet<>();
    private long bound = RANGE;

    void add(long value) {
        addHash(Hashing.murmur3_128().hashLong(value).asLong() & (RANGE - 1));
    }

    void addHash(long hash) {
        if (hash < bound && lowest.add(hash) && lowest.size() >= KEPT) {
            if (lowest.size() > KEPT) {
                lowest.pollLast();
            }
            bound = lowest.last();
        }
    }

    List<Long> hashes() {
        return List.copyOf(lowest);
    }

    boolean isExact() {
        return lowest.size() < KEPT;
    }

    long count() {
        return isExact() ? lowest.size() : Math.round((KEPT - 1) * ((double) RANGE / (double) bound));
    }
}
