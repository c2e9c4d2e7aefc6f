package epsim.core.internal.engine;

import epsim.core.Frame;
import epsim.core.SimThread;
import epsim.core.internal.fiber.Fibers;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A simulated thread. */
public final class Task extends Actor implements SimThread {
    public static final long MAIN_ID = 1;

    private final Run run;
    private final String name;
    private final Runnable body;
    final int index;
    final boolean daemon;
    final Fibers.Fiber fiber;
    final int endedLocation;
    final VectorClock clock = new VectorClock();
    final List<Task> joiners = new ArrayList<>(0);

    boolean started;
    boolean ended;
    int locksHeld;

    /** Null until its first loop. */
    @Nullable
    AccessLog log;

    /** What its next step begins with, if known: a lock, an atomic, a {@link Field} or a thread to join. */
    @Nullable
    Object target;

    Point point = Point.CALL;

    @Nullable
    SimLock awaitedLock;

    @Nullable
    Task awaitedThread;

    /** Set while it waits in a loop for a value to change. */
    @Nullable
    IdleCycle idle;

    /** Set by the driver, to have a suspended thread walk its stack. */
    boolean probed;

    List<Frame> probedStack = List.of();

    Task(Run run, long id, int serial, int index, String name, boolean daemon, Runnable body) {
        super(id, serial);
        this.run = run;
        this.index = index;
        this.name = name;
        this.daemon = daemon;
        this.body = body;
        endedLocation = run.store.create(nextChildId(), 0);
        fiber = run.fibers.create(() -> run.scheduler.live(this));
    }

    /** {@link Stacks} stops at this frame. */
    void runBody() {
        body.run();
    }

    @Override
    public String name() {
        return name;
    }

    public @Nullable Object target() {
        return target;
    }

    /** Whether it has ended, without the run noticing the question. */
    public boolean isOver() {
        return ended;
    }

    /** A number for the way in which it waits, which is part of the state of a run. */
    public int posture() {
        return (isReady() ? 1 : 0) + (idle == null ? 0 : idle.removable ? 2 : 4) + (awaitedLock == null ? 0 : 8);
    }

    /** The kind of switch point at which it stands. */
    public Point point() {
        return point;
    }

    @Override
    public void join() {
        Task joiner = run.scheduler.thread();
        if (!ended) {
            joiners.add(joiner);
            joiner.awaitedThread = this;
            run.scheduler.block(() -> "waits for " + name + " to end");
            joiner.awaitedThread = null;
        } else {
            // The step must begin here whether or not the thread has ended, or steps would depend on timing.
            run.scheduler.reschedule(joiner, Point.SYNC, null);
        }
        run.store.count();
        if (run.observer != null) {
            run.observer.joined(this);
        }
        run.acquire(clock);
    }

    @Override
    public boolean hasEnded() {
        boolean hasEnded = run.store.read(endedLocation) != 0;
        if (hasEnded) {
            run.acquire(clock);
        }
        return hasEnded;
    }
}
