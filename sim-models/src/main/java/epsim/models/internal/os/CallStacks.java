package epsim.models.internal.os;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import epsim.core.Cell;
import epsim.core.Finding;
import epsim.core.Sim;

/**
 * Gives each thread a stack of limited size. A function that may recurse calls {@link #enter} first and {@link #leave}
 * last; other functions cost nothing. The Java thread that runs the simulation needs room for as many frames.
 */
public final class CallStacks {
    private final Sim sim;
    private final long limitBytes;
    private final PerThread<Cell> usedBytes;

    public CallStacks(Sim sim, long limitBytes) {
        checkArgument(limitBytes > 0, "a stack needs a positive size");
        this.sim = sim;
        this.limitBytes = limitBytes;
        usedBytes = new PerThread<>(sim, () -> sim.cell(0));
    }

    /** Pushes a frame. If it does not fit, the run ends with a stack overflow; no signal handler has room to run. */
    public void enter(int frameBytes) {
        if (usedBytes.get().add(frameBytes) > limitBytes) {
            throw sim.fail(Finding.Kind.STACK_OVERFLOW, "SIGSEGV: the stack of " + limitBytes + " bytes is used up");
        }
    }

    public void leave(int frameBytes) {
        checkState(usedBytes.get().add(-frameBytes) >= 0, "a frame was left that was never entered");
    }
}
