package epsim.core.internal.schedule;

import epsim.core.internal.state.Mix;
import epsim.core.internal.state.VectorClock;

/** Something that the scheduler can pick: a thread or a pending event. */
public abstract sealed class Actor permits ThreadActor, EventActor {
    /** The same in every run in which the actor has the same ancestry. */
    public final long id;

    /** Counts up in order of creation within a run. */
    public final int serial;

    /** Belongs to the {@link Chooser}. */
    public long priority;

    public final VectorClock clock = new VectorClock();

    /** Its index among the ready actors, or -1. */
    int position = -1;

    private int children;

    Actor(long id, int serial) {
        this.id = id;
        this.serial = serial;
    }

    /** An identity for the next actor or cell that this one makes. */
    final long nextChildId() {
        return Mix.of(id, ++children);
    }

    public final boolean isReady() {
        return position >= 0;
    }

    public final boolean isFault() {
        return this instanceof EventActor event && event.kind == EventActor.Kind.FAULT;
    }

    public abstract String name();
}
