package epsim.core.internal.sync;

import epsim.core.Atomic;
import epsim.core.internal.schedule.Scheduler;
import epsim.core.internal.schedule.SwitchPoint;
import epsim.core.internal.state.Store;
import epsim.core.internal.state.VectorClock;

/** An atomic integer. A write releases and a read acquires. */
public final class SimAtomic implements Atomic {
    private final Store store;
    private final Scheduler scheduler;
    private final String name;
    private final int location;
    private final VectorClock clock = new VectorClock();

    public SimAtomic(Store store, Scheduler scheduler, String name, long initial) {
        this.store = store;
        this.scheduler = scheduler;
        this.name = name;
        location = scheduler.newLocation(initial);
    }

    @Override
    public long get() {
        long value = load();
        store.listener().accessedAtomic(name, false, value);
        return value;
    }

    @Override
    public void set(long value) {
        scheduler.point(SwitchPoint.SYNC, this);
        store(value);
    }

    @Override
    public long addAndGet(long delta) {
        long sum = load() + delta;
        store(sum);
        return sum;
    }

    @Override
    public boolean compareAndSet(long expected, long value) {
        long found = load();
        if (found == expected) {
            store(value);
        } else {
            store.listener().accessedAtomic(name, false, found);
        }
        return found == expected;
    }

    private long load() {
        scheduler.point(SwitchPoint.SYNC, this);
        store.listener().acquire(clock);
        return store.read(location);
    }

    private void store(long value) {
        store.write(location, value);
        store.listener().release(clock);
        store.listener().accessedAtomic(name, true, value);
    }
}
