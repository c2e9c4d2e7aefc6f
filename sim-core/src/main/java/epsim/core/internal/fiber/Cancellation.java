package epsim.core.internal.fiber;

/**
 * A Java thread that implements this can have its runs ended early, so that one long run cannot hold up a time limit or
 * a signal. Such a run has no outcome: it throws {@link RunCancelled}.
 */
public interface Cancellation {
    /** Asked at the start of each run and every so many steps, perhaps on another thread. Once true, it stays true. */
    boolean isRequested();

    static Cancellation ofThisThread() {
        return Thread.currentThread() instanceof Cancellation own ? own : () -> false;
    }
}
