package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Atomic;
import epsim.core.Sim;
import org.jspecify.annotations.Nullable;

/**
 * The synchronization with which an application passes something from one thread to another. Cells do not order threads,
 * so without it the race detector would blame the provider for the application's own hand-over.
 */
public final class Handoff {
    private final @Nullable Atomic flag;

    /** One that is not {@code needed} does nothing, and is no place to switch threads. */
    public Handoff(Sim sim, String name, boolean needed) {
        flag = needed ? sim.atomic(name, 0) : null;
    }

    public void release() {
        if (flag != null) {
            flag.addAndGet(1);
        }
    }

    public void acquire() {
        if (flag != null) {
            flag.get();
        }
    }
}
