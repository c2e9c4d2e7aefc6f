package epsim.core.internal.prove;

import java.util.BitSet;
import java.util.List;

/**
 * An edge of the search tree: what one actor did from one branching point to the next. It never changes, so the workers
 * share it.
 *
 * @param values the options that it took, in order
 * @param before the depths of the steps on its path that must come before it
 */
record SearchStep(
        SearchNode from,
        long actor,
        boolean isFault,
        List<Integer> values,
        Footprint footprint,
        List<HeapAccess> heapAccesses,
        BitSet before) {
    int depth() {
        return from.depth;
    }

    /** Whether it is the only thing that its actor can do here, and will still be after independent steps. */
    boolean canSleep() {
        return values.isEmpty() && !footprint.isBarrier;
    }
}
