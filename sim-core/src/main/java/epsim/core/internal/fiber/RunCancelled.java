package epsim.core.internal.fiber;

import java.util.concurrent.CancellationException;

/** A {@link Cancellation} ended a run. */
public final class RunCancelled extends CancellationException {
    private static final long serialVersionUID = 1L;

    private final int steps;

    public RunCancelled(int steps) {
        super("the run was cancelled");
        this.steps = steps;
    }

    /** How many it had taken. */
    public int steps() {
        return steps;
    }
}
