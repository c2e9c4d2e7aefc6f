package epsim.core.internal.schedule;

import epsim.core.Awaited;
import epsim.core.Frame;
import epsim.core.ScenarioStep;
import epsim.core.SimThread;
import epsim.core.internal.fiber.Fibers;
import epsim.core.internal.state.AccessLog;
import epsim.core.internal.state.ScriptedThread;
import epsim.core.internal.state.Store;
import epsim.core.internal.state.VectorClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A simulated thread. */
public final class ThreadActor extends Actor implements SimThread, ScriptedThread {
    public static final long MAIN_ID = 1;

    private final Scheduler scheduler;
    private final Store store;
    private final String name;
    final Runnable body;
    public final int index;
    final boolean daemon;
    final Fibers.Fiber fiber;
    final int endedLocation;

    final List<ThreadActor> joiners = new ArrayList<>(0);

    boolean started;
    boolean ended;
    private boolean joined;
    int locksHeld;

    /** Null while it is known to be in no loop. */
    @Nullable
    AccessLog log;

    private @Nullable AccessLog pausedLog;

    /** What its next step begins with, if known: a lock, an atomic, a {@link Field} or a thread to join. */
    @Nullable
    Object target;

    SwitchPoint point = SwitchPoint.CALL;

    @Nullable
    SimLock awaitedLock;

    @Nullable
    ThreadActor awaitedThread;

    /** Set while it waits in a loop for a value to change. */
    @Nullable
    IdleCycle idle;

    /** Set by the driver, to have a suspended thread walk its stack. */
    boolean probed;

    List<Frame> probedStack = List.of();

    private @Nullable Supplier<ScenarioStep> step;

    /** What it has said that it waits for. */
    Supplier<List<Awaited>> awaited = List::of;

    ThreadActor(Scheduler scheduler, long id, int serial, int index, String name, boolean daemon, Runnable body) {
        super(id, serial);
        this.scheduler = scheduler;
        store = scheduler.store;
        this.index = index;
        this.name = name;
        this.daemon = daemon;
        this.body = body;
        endedLocation = store.create(nextChildId(), 0);
        fiber = scheduler.fibers.create(() -> scheduler.live(this));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void setStep(@Nullable Supplier<ScenarioStep> current) {
        step = current;
        awaited = List::of;
    }

    /** Logs its accesses from now on. It must be running. */
    AccessLog startLog() {
        AccessLog started = pausedLog != null ? pausedLog : store.newLog();
        started.markGap();
        log = started;
        store.logTo(started);
        return started;
    }

    @Override
    public boolean mayBeInLoop() {
        return log != null;
    }

    @Override
    public void leftLoops() {
        if (log != null) {
            pausedLog = log;
            log = null;
            store.logTo(null);
        }
    }

    @Override
    public Optional<ScenarioStep> step() {
        return Optional.ofNullable(step).map(Supplier::get);
    }

    public void waitsFor(Supplier<List<Awaited>> what) {
        awaited = what;
    }

    public @Nullable Object target() {
        return target;
    }

    public OptionalLong awaitedLockId() {
        return awaitedLock == null ? OptionalLong.empty() : OptionalLong.of(awaitedLock.id);
    }

    /** Whether it has ended, without the run noticing the question. */
    public boolean isOver() {
        return ended;
    }

    /** Whether it waits in a loop for a value to change. */
    public boolean isIdle() {
        return idle != null;
    }

    public boolean isJoining() {
        return awaitedThread != null;
    }

    public boolean wasJoined() {
        return joined;
    }

    /** A number for the way in which it waits, which is part of the state of a run. */
    public int posture() {
        return (isReady() ? 1 : 0) + (idle == null ? 0 : idle.removable ? 2 : 4) + (awaitedLock == null ? 0 : 8);
    }

    /** Whether all that it may yet do is sure to be ordered after this epoch of a thread. */
    public boolean willFollow(int thread, int epoch) {
        if (ended || (awaitedThread != null && !awaitedThread.ended)) {
            return true;
        }
        VectorClock awaited =
                awaitedLock != null ? awaitedLock.clock : awaitedThread != null ? awaitedThread.clock : clock;
        return epoch <= Math.max(clock.get(thread), awaited.get(thread));
    }

    /** The kind of switch point at which it stands. */
    public SwitchPoint point() {
        return point;
    }

    @Override
    public void join() {
        ThreadActor joiner = scheduler.thread();
        joiner.awaitedThread = this;
        if (!ended) {
            joiners.add(joiner);
            scheduler.block(() -> name + " to end");
        } else {
            // The step must begin here whether or not the thread has ended, or steps would depend on timing.
            scheduler.reschedule(joiner, SwitchPoint.SYNC, null);
        }
        joiner.awaitedThread = null;
        joined = true;
        store.count();
        store.listener().joined(serial);
        store.listener().acquire(clock);
    }

    @Override
    public boolean hasEnded() {
        boolean hasEnded = store.read(endedLocation) != 0;
        if (hasEnded) {
            store.listener().acquire(clock);
        }
        return hasEnded;
    }
}
