package epsim.core.internal.schedule;

import org.jspecify.annotations.Nullable;

/** A pending device event, fault or timer. It runs inline, on the stack of whichever thread reached the scheduler. */
public final class EventActor extends Actor {
    /** What kind of thing happens. */
    public enum Kind {
        DEVICE,
        FAULT,
        TIMER
    }

    final Kind kind;

    /** Pending events of equal groups are interchangeable. */
    public final @Nullable Object group;

    public final Runnable body;

    /** Known only in runs that record or follow a schedule. */
    String name = "a device event";

    EventActor(long id, int serial, Kind kind, @Nullable Object group, Runnable body) {
        super(id, serial);
        this.kind = kind;
        this.group = group;
        this.body = body;
    }

    @Override
    public String name() {
        return name;
    }
}
