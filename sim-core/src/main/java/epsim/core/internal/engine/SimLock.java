package epsim.core.internal.engine;

import epsim.core.Finding;
import epsim.core.Mutex;
import epsim.core.internal.trace.TraceAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A mutex or a spinlock. A thread that is about to take it is ready exactly while it is free. */
public final class SimLock implements Mutex {
    final long id;
    final boolean spins;
    private final Run run;
    private final String name;
    private final OptionalLong address;
    private final int index;
    private final int destroyedLocation;
    private final List<Task> waiters = new ArrayList<>(0);
    private Optional<Finding.Site> destroyedAt = Optional.empty();
    final VectorClock clock = new VectorClock();

    /** The location that counts releases, once a {@code tryLock} has failed. Negative until then. */
    private int contended = -1;

    @Nullable
    Task owner;

    SimLock(Run run, String name, boolean spins, OptionalLong address) {
        this.run = run;
        this.name = name;
        this.spins = spins;
        this.address = address;
        id = run.scheduler.actor().nextChildId();
        destroyedLocation = run.newLocation(0);
        index = run.locks.size();
        run.locks.add(this);
    }

    public String name() {
        return name;
    }

    @Override
    public void lock() {
        Scheduler scheduler = run.scheduler;
        Task task = scheduler.thread();
        if (owner != null || scheduler.switchesAt(Point.SYNC)) {
            task.awaitedLock = this;
            waiters.add(task);
            if (owner == null) {
                scheduler.reschedule(task, Point.SYNC, this);
            } else {
                scheduler.block(() -> "waits for " + name);
            }
            waiters.remove(task);
            task.awaitedLock = null;
        }
        take(task);
        checkUsable("locks");
    }

    @Override
    public boolean tryLock() {
        Task task = run.scheduler.thread();
        run.scheduler.point(Point.SYNC, this);
        if (run.observer != null) {
            run.observer.tried(id, name, owner == null);
        }
        checkUsable("tries to lock");
        if (owner != null) {
            // The holder is not tracked, so that balanced locking wakes nobody. Its release is.
            run.store.read(contendedLocation());
            return false;
        }
        take(task);
        return true;
    }

    @Override
    public void unlock() {
        Task task = run.scheduler.thread();
        if (run.scheduler.switchesAtAccesses()) {
            run.scheduler.point(Point.ACCESS, this);
        }
        checkUsable("unlocks");
        if (owner != task) {
            throw run.fail(run.finding(Finding.Kind.ASSERTION, "unlocks " + name + ", which it does not hold"), 0);
        }
        owner = null;
        task.locksHeld--;
        run.release(clock);
        account(task, -1);
        if (contended >= 0) {
            announceRelease();
        }
        for (int i = 0; i < waiters.size(); i++) {
            run.scheduler.enable(waiters.get(i));
        }
        if (run.observer != null) {
            run.observer.released(id);
        }
        if (run.recorder != null) {
            run.recorder.add(new TraceAction.Unlocked(name));
        }
        run.scheduler.point(Point.SYNC, null);
    }

    @Override
    public void destroy() {
        checkUsable("destroys");
        run.store.write(destroyedLocation, 1);
        if (run.recorder != null) {
            destroyedAt = Optional.of(run.here("destroyed"));
            run.recorder.addWithStack(new TraceAction.Note("destroys " + name));
        }
    }

    private int contendedLocation() {
        if (contended < 0) {
            contended = run.store.create(Mix.of(id, 0), 0);
        }
        return contended;
    }

    /** Wakes loops around a failed {@code tryLock}, without counting as a change in the releaser's own loop. */
    private void announceRelease() {
        Store store = run.store;
        AccessLog log = store.log;
        store.log = null;
        store.write(contended, store.values[contended] + 1);
        store.log = log;
    }

    private void take(Task task) {
        owner = task;
        task.locksHeld++;
        run.acquire(clock);
        account(task, 1);
        for (int i = 0; i < waiters.size(); i++) {
            run.scheduler.disable(waiters.get(i));
        }
        if (run.observer != null) {
            run.observer.acquired(id);
        }
        if (run.recorder != null) {
            run.recorder.addWithStack(new TraceAction.Locked(name));
        }
    }

    private void account(Task task, int direction) {
        run.store.count();
        if (task.log != null) {
            task.log.locked(index, direction);
        }
    }

    private void checkUsable(String verb) {
        if (address.isPresent()) {
            run.heap.touch(address.getAsLong());
        }
        if (run.store.read(destroyedLocation) != 0) {
            throw run.fail(
                    new Finding(
                            Finding.Kind.USE_AFTER_FREE,
                            verb + " " + name + ", which has been destroyed",
                            run.actorName(),
                            Stacks.current(),
                            destroyedAt,
                            Optional.empty(),
                            List.of()),
                    address.orElse(0));
        }
    }
}
