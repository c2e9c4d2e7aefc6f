package epsim.core.internal.prove;

import epsim.core.Field;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A thread's access to a block or to a pool's free list.
 *
 * @param block its identity
 * @param field null for a write to all of the block, or for a use of it that only such a write disturbs
 * @param locks those that the thread holds
 */
record HeapAccess(
        long block, long address, int bytes, @Nullable Field field, boolean write, List<Long> locks) {
    /** Whether the two race, given that two threads are about to make them. */
    boolean racesWith(HeapAccess other) {
        return block == other.block
                && (writesAll() || other.writesAll() || ((write || other.write) && overlaps(other)))
                && Collections.disjoint(locks, other.locks);
    }

    private boolean writesAll() {
        return write && field == null;
    }

    private boolean overlaps(HeapAccess other) {
        return address < other.address + other.bytes && other.address < address + bytes;
    }
}
