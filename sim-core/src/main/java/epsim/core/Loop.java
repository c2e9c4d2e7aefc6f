package epsim.core;

/**
 * A loop that may be endless. Call {@code lap} first thing in its body.
 *
 * <p>When a cursor comes round again and all that the thread has read or written since is as it was, another lap would
 * only repeat the last. The thread then waits until one of those values changes. If nothing can ever change one, the
 * loop is proven endless. A lap that allocates, posts an event or makes a choice counts as a change.
 */
public interface Loop {
    /** Begins a lap of a loop that carries no locals. */
    default void lap() {
        lap(0);
    }

    /** Begins a lap. {@code cursor} stands for every local that the loop carries from one lap to the next. */
    void lap(long cursor);
}
