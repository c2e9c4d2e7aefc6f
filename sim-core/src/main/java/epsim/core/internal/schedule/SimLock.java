package epsim.core.internal.schedule;

import epsim.core.Finding;
import epsim.core.Mutex;
import epsim.core.internal.state.Mix;
import epsim.core.internal.state.RunFindings;
import epsim.core.internal.state.Store;
import epsim.core.internal.state.VectorClock;
import epsim.core.internal.trace.TraceAction;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** A mutex or a spinlock. A thread that is about to take it is ready exactly while it is free. */
public final class SimLock implements Mutex {
    final long id;
    final boolean spins;
    private final Scheduler scheduler;
    private final Store store;
    private final RunFindings findings;
    private final String name;
    private final OptionalLong address;
    private final LongConsumer touch;
    private final int index;
    private final int destroyedLocation;
    private final List<ThreadActor> waiters = new ArrayList<>(0);
    private Optional<Finding.Site> destroyedAt = Optional.empty();
    final VectorClock clock = new VectorClock();

    /** The location that counts releases, once a {@code tryLock} has failed. Negative until then. */
    private int contended = -1;

    @Nullable
    ThreadActor owner;

    /** A lock that lies in the heap has an address, which each use of it hands to {@code touch}. */
    public SimLock(Scheduler scheduler, String name, boolean spins, OptionalLong address, LongConsumer touch) {
        this.scheduler = scheduler;
        store = scheduler.store;
        findings = scheduler.findings;
        this.touch = touch;
        this.name = name;
        this.spins = spins;
        this.address = address;
        id = scheduler.actor().nextChildId();
        destroyedLocation = scheduler.newLocation(0);
        index = scheduler.locks.size();
        scheduler.locks.add(this);
    }

    public String name() {
        return name;
    }

    @Override
    public void lock() {
        ThreadActor task = scheduler.thread();
        if (owner != null || scheduler.switchesAt(SwitchPoint.SYNC)) {
            task.awaitedLock = this;
            waiters.add(task);
            if (owner == null) {
                scheduler.reschedule(task, SwitchPoint.SYNC, this);
            } else {
                scheduler.block(() -> name);
            }
            waiters.remove(task);
            task.awaitedLock = null;
        }
        take(task);
        checkUsable("locks");
    }

    @Override
    public boolean tryLock() {
        ThreadActor task = scheduler.thread();
        scheduler.point(SwitchPoint.SYNC, this);
        store.listener().tried(id, name, owner == null);
        checkUsable("tries to lock");
        if (owner != null) {
            // The holder is not tracked, so that balanced locking wakes nobody. Its release is.
            store.read(contendedLocation());
            return false;
        }
        take(task);
        return true;
    }

    @Override
    public void unlock() {
        ThreadActor task = scheduler.thread();
        scheduler.beforeAccess(this);
        checkUsable("unlocks");
        if (owner != task) {
            throw findings.fail(
                    findings.finding(Finding.Kind.ASSERTION, "unlocks " + name + ", which it does not hold"), 0);
        }
        owner = null;
        task.locksHeld--;
        store.listener().release(clock);
        store.locked(index, -1);
        if (contended >= 0) {
            store.signal(contended);
        }
        for (int i = 0; i < waiters.size(); i++) {
            scheduler.enable(waiters.get(i));
        }
        store.listener().unlocked(id, name);
        scheduler.point(SwitchPoint.SYNC, null);
    }

    @Override
    public void destroy() {
        checkUsable("destroys");
        store.write(destroyedLocation, 1);
        if (store.listener().explains()) {
            destroyedAt = Optional.of(findings.here("destroyed"));
            store.listener().didHere(new TraceAction.Note("destroys " + name));
        }
    }

    private int contendedLocation() {
        if (contended < 0) {
            contended = store.create(Mix.of(id, 0), 0);
        }
        return contended;
    }

    private void take(ThreadActor task) {
        owner = task;
        task.locksHeld++;
        store.listener().acquire(clock);
        store.locked(index, 1);
        for (int i = 0; i < waiters.size(); i++) {
            scheduler.disable(waiters.get(i));
        }
        store.listener().locked(id, name);
    }

    private void checkUsable(String verb) {
        address.ifPresent(touch);
        if (store.read(destroyedLocation) != 0) {
            String message = verb + " " + name + ", which has been destroyed";
            throw findings.fail(
                    findings.finding(Finding.Kind.USE_AFTER_FREE, message, destroyedAt, Optional.empty()),
                    address.orElse(0));
        }
    }
}
