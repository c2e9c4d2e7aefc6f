package epsim.core.internal.prove;

import java.util.Arrays;

/** What one step depends on. Two steps whose footprints do not conflict give the same result in either order. */
final class Footprint {
    /** Gathers the footprint of the running step. */
    static final class Builder {
        private final LongSet reads = new LongSet();
        private final LongSet writes = new LongSet();
        private final LongSet acquired = new LongSet();
        private final LongSet released = new LongSet();

        void access(long location, boolean write) {
            (write ? writes : reads).add(location);
        }

        /** A lock counts as read, and only {@code tryLock} writes it. */
        void acquired(long lock) {
            acquired.add(lock);
            reads.add(lock);
        }

        void released(long lock) {
            released.add(lock);
            reads.add(lock);
        }

        Footprint build(boolean isBarrier) {
            return new Footprint(reads.drain(), writes.drain(), acquired.drain(), released.drain(), isBarrier);
        }
    }

    private final long[] reads;
    private final long[] writes;
    final long[] acquired;
    private final long[] released;

    /** Whether the step needs everything else to have come to rest, and so conflicts with every step. */
    final boolean isBarrier;

    private Footprint(long[] reads, long[] writes, long[] acquired, long[] released, boolean isBarrier) {
        this.reads = reads;
        this.writes = writes;
        this.acquired = acquired;
        this.released = released;
        this.isBarrier = isBarrier;
    }

    boolean isEmpty() {
        return reads.length == 0 && writes.length == 0 && !isBarrier;
    }

    boolean conflictsWith(Footprint other) {
        return isBarrier
                || other.isBarrier
                || meet(acquired, other.acquired)
                || meet(writes, other.writes)
                || meet(writes, other.reads)
                || meet(reads, other.writes);
    }

    boolean acquires(long lock) {
        return Arrays.binarySearch(acquired, lock) >= 0;
    }

    boolean releases(long lock) {
        return Arrays.binarySearch(released, lock) >= 0;
    }

    boolean tries(long lock) {
        return Arrays.binarySearch(writes, lock) >= 0;
    }

    private static boolean meet(long[] one, long[] other) {
        int i = 0;
        int j = 0;
        while (i < one.length && j < other.length) {
            if (one[i] == other[j]) {
                return true;
            } else if (one[i] < other[j]) {
                i++;
            } else {
                j++;
            }
        }
        return false;
    }
}
