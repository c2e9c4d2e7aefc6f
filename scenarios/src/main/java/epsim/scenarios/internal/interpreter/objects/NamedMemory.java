package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Cell;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.Identity;

/** Blocks of the heap that a scenario has named, and so can free. */
public abstract class NamedMemory {
    public final Identity identity;
    final Handoff handoff;
    private final Cell freed;

    /** {@code freedConcurrently} says whether one thread may free it after another has handled its completion. */
    NamedMemory(Identity identity, boolean freedConcurrently) {
        this.identity = identity;
        Caller maker = identity.maker();
        handoff = new Handoff(maker.sim(), "a completion flag", freedConcurrently);
        freed = maker.sim().cell(0);
    }

    /** The {@code free} step. A second one reaches the heap, which knows what a double free is. */
    public final void free(Caller caller) {
        caller.sim().call(() -> "free(" + identity.seenBy(caller) + ")");
        handoff.acquire();
        freed.set(1);
        release(caller);
    }

    final boolean isFreed() {
        return freed.get() != 0;
    }

    /** Gives the blocks back to the heap. */
    abstract void release(Caller caller);
}
