package epsim.core.internal.state;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Every tracked location of a run: heap words, cells, and the engine's own counters. A location is an index. The
 * arrays are reused from run to run.
 */
public final class Store {
    private long[] values = new long[256];

    /** Identities that hold across runs. A heap word's is its address. */
    private long[] ids = new long[256];

    /** How many idle threads wait for each location to change. */
    private int[] watchers = new int[256];

    /** The identity of the object that each location is part of, or 0 for one of the heap's. */
    private long[] objects = new long[256];

    private int size;

    /** The running thread's, while it may be in a loop. */
    private @Nullable AccessLog log;

    private final List<AccessLog> logs = new ArrayList<>();
    private int logsInUse;
    private RunListener listener = RunListener.NONE;
    private boolean quiet;

    private boolean watchedChanged;

    private boolean stepUsed;
    private int period;

    public void reset() {
        size = 0;
        log = null;
        logsInUse = 0;
        listener = RunListener.NONE;
        quiet = false;
        watchedChanged = false;
        period = 1;
    }

    public RunListener listener() {
        return listener;
    }

    public void listen(RunListener runListener) {
        listener = runListener;
    }

    public int size() {
        return size;
    }

    public long id(int location) {
        return ids[location];
    }

    /** The value, without the run noticing. */
    public long peek(int location) {
        return values[location];
    }

    /** The cell, channel or the like that a location is part of. It is 0 for those that the race detector checks. */
    public long objectOf(int location) {
        return objects[location];
    }

    public int create(long id, long value) {
        return create(id, id, value);
    }

    /** A word of the heap, or part of the bookkeeping of a block or a pool. */
    public int createInHeap(long id) {
        return create(id, 0, 0);
    }

    /** Another part of the object that has the location {@code sibling}. */
    public int createBeside(int sibling, long id) {
        return create(id, objects[sibling], 0);
    }

    private int create(long id, long object, long value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, size * 2);
            ids = Arrays.copyOf(ids, size * 2);
            objects = Arrays.copyOf(objects, size * 2);
            watchers = Arrays.copyOf(watchers, size * 2);
        }
        values[size] = value;
        ids[size] = id;
        objects[size] = object;
        watchers[size] = 0;
        if (value != 0) {
            listener.wrote(this, size, 0);
        }
        return size++;
    }

    public long read(int location) {
        long value = values[location];
        stepUsed = true;
        if (log != null) {
            log.read(location, value);
        }
        listener.read(this, location);
        return value;
    }

    public void write(int location, long value) {
        long before = values[location];
        values[location] = value;
        stepUsed = true;
        if (log != null) {
            log.wrote(location, before, value);
        }
        listener.wrote(this, location, before);
        if (watchers[location] != 0 && before != value) {
            watchedChanged = true;
        }
    }

    /** Returns the new value. */
    @CanIgnoreReturnValue
    public long add(int location, long delta) {
        long sum = read(location) + delta;
        write(location, sum);
        return sum;
    }

    /** Makes the step depend on a location, without any loop counting that as a read or a change. */
    public void touch(int location, boolean write) {
        stepUsed = true;
        listener.touched(ids[location], write);
        if (objects[location] != 0) {
            listener.used(objects[location], write);
        }
    }

    /** Notes that the step did something that is no access. */
    public void count() {
        stepUsed = true;
    }

    /** Notes something that the next lap of a loop might not repeat, such as a choice. */
    public void unrepeatable() {
        stepUsed = true;
        if (log != null) {
            log.change(1);
        }
    }

    /** Adds one, which wakes loops that read the location but is no change to the writer's own loop. */
    public void signal(int location) {
        AccessLog own = log;
        log = null;
        write(location, values[location] + 1);
        log = own;
    }

    /** Notes that the thread took (1) or released (-1) the lock of this index. */
    public void locked(int lock, int direction) {
        stepUsed = true;
        if (log != null) {
            log.locked(lock, direction);
        }
    }

    public void beginStep(@Nullable AccessLog actorsLog) {
        period++;
        stepUsed = false;
        log = actorsLog;
    }

    public void beginLap() {
        period++;
    }

    /** Changes at each step and lap. A block's state needs to be read only once in between. */
    public int period() {
        return period;
    }

    /** Whether the current step has done anything yet. */
    public boolean isStepUsed() {
        return stepUsed;
    }

    /** Whether a loop or a listener notes what is read. */
    public boolean isObserved() {
        return log != null || listener != RunListener.NONE;
    }

    /** Sets the running thread's log. */
    public void logTo(@Nullable AccessLog threadsLog) {
        log = threadsLog;
    }

    public AccessLog newLog() {
        if (logsInUse == logs.size()) {
            logs.add(new AccessLog());
        }
        AccessLog fresh = logs.get(logsInUse++);
        fresh.reset();
        return fresh;
    }

    public void watch(int[] locations) {
        for (int location : locations) {
            watchers[location]++;
        }
    }

    /** The step of the thread that was waiting depends on these locations, though it has done nothing yet. */
    public void unwatch(int[] locations) {
        for (int location : locations) {
            watchers[location]--;
            listener.touched(ids[location], false);
        }
    }

    /** Whether a watched location has changed since the last call. */
    public boolean takeWatchedChange() {
        boolean changed = watchedChanged;
        watchedChanged = false;
        return changed;
    }

    /** Evaluates a model's text without its reads becoming part of the run. */
    public <T> T quietly(Supplier<T> text) {
        AccessLog own = log;
        boolean wasUsed = stepUsed;
        boolean wasQuiet = quiet;
        log = null;
        quiet = true;
        T result = text.get();
        quiet = wasQuiet;
        log = own;
        stepUsed = wasUsed;
        return result;
    }

    /** Whether such a text is being evaluated, so that nothing is to be checked or switched. */
    public boolean isQuiet() {
        return quiet;
    }
}
