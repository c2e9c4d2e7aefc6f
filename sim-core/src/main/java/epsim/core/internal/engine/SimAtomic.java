package epsim.core.internal.engine;

import epsim.core.Atomic;
import epsim.core.internal.trace.TraceAction;

/** An atomic integer. A write releases and a read acquires. */
final class SimAtomic implements Atomic {
    private final Run run;
    private final String name;
    private final int location;
    private final VectorClock clock = new VectorClock();

    SimAtomic(Run run, String name, long initial) {
        this.run = run;
        this.name = name;
        location = run.newLocation(initial);
    }

    @Override
    public long get() {
        long value = load();
        record(false, value);
        return value;
    }

    @Override
    public void set(long value) {
        run.scheduler.point(Point.SYNC, this);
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
            record(false, found);
        }
        return found == expected;
    }

    private long load() {
        run.scheduler.point(Point.SYNC, this);
        run.acquire(clock);
        return run.store.read(location);
    }

    private void store(long value) {
        run.store.write(location, value);
        run.release(clock);
        record(true, value);
    }

    private void record(boolean write, long value) {
        if (run.recorder != null && !run.quiet) {
            run.recorder.add(new TraceAction.Accessed(name, write, value));
        }
    }
}
