package epsim.scenarios.internal.interpreter;

import epsim.core.Cell;

/** Blocks of the heap that a scenario has named, and so can free. */
abstract class Memory {
    final Identity identity;
    final Handoff handoff;
    private final Cell freed;

    Memory(Identity identity) {
        this.identity = identity;
        Actor maker = identity.maker();
        handoff = new Handoff(maker.sim, "a completion flag", maker.run.plan.traits.freesConcurrently);
        freed = maker.sim.cell(0);
    }

    /** The {@code free} step. A second one reaches the heap, which knows what a double free is. */
    final void free(Actor actor) {
        actor.sim.call(() -> "free(" + identity.seenBy(actor) + ")");
        handoff.acquire();
        freed.set(1);
        release(actor);
    }

    final boolean isFreed() {
        return freed.get() != 0;
    }

    /** Gives the blocks back to the heap. */
    abstract void release(Actor actor);
}
