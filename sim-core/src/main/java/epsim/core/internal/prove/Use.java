package epsim.core.internal.prove;

import java.util.Collections;
import java.util.List;

/**
 * A step's use of a shared object that the race detector does not check, such as a cell, a channel or the clock.
 *
 * @param actor a thread's identity, or one of the constants
 * @param locks those that the actor holds
 */
record Use(long object, boolean write, long actor, List<Long> locks) {
    /** Events happen in one piece, so they need not be told apart. */
    static final long EVENT = -1;

    /** For a word of the heap that events use. The race detector checks it between threads. */
    static final long ANY_THREAD = -2;

    /** Whether the two could happen next to each other, and their order would matter. */
    boolean conflictsWith(Use other) {
        return actor != other.actor && (write || other.write) && Collections.disjoint(locks, other.locks);
    }
}
