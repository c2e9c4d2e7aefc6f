package epsim.core.internal.fiber;

import epsim.core.Options;
import org.jspecify.annotations.Nullable;

/**
 * Stacks that take turns, so that exactly one runs at a time. The Java thread that calls {@link #enter} is the driver;
 * null stands for it as a destination.
 */
public interface Fibers {
    /** A stack that can be suspended. */
    interface Fiber {}

    /** What a fiber runs. */
    interface Body {
        /** Returns who goes on once this fiber has ended. It must not throw. */
        @Nullable
        Fiber run();
    }

    static Fibers of(Options.Threads threads) {
        return threads == Options.Threads.FASTEST && hasContinuations() ? new Continuations() : new PlatformThreads();
    }

    static boolean hasContinuations() {
        return Continuations.AVAILABLE;
    }

    Fiber create(Body body);

    /** On the driver: runs {@code fiber}, and returns when some fiber hands back to the driver. */
    void enter(Fiber fiber);

    /** On {@code from}: lets {@code to} run, and returns when {@code from} is next. */
    void transfer(Fiber from, @Nullable Fiber to);

    /** Whether a suspended fiber holds resources, so that it has to be entered once more to unwind. */
    boolean needsUnwinding();
}
