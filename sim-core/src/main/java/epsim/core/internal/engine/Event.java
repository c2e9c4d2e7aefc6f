package epsim.core.internal.engine;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A pending device event, fault or timer. It runs inline, on the stack of whichever thread reached the scheduler. */
public final class Event extends Actor {
    /** What kind of thing happens. */
    public enum Kind {
        DEVICE,
        FAULT,
        TIMER
    }

    public final Kind kind;

    /** Pending events of equal groups are interchangeable. */
    public final @Nullable Object group;

    final Supplier<String> text;
    public final Runnable body;

    /** Known only in runs that record or follow a schedule. */
    String name = "a device event";

    final VectorClock clock = new VectorClock();

    Event(long id, int serial, Kind kind, @Nullable Object group, Supplier<String> text, Runnable body) {
        super(id, serial);
        this.kind = kind;
        this.group = group;
        this.text = text;
        this.body = body;
    }

    /** {@link Stacks} stops at this frame. */
    void happen() {
        body.run();
    }

    @Override
    public String name() {
        return name;
    }
}
