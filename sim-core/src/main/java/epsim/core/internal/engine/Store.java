package epsim.core.internal.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Every tracked location of a run: heap words, cells, and the engine's own counters. A location is an index. The
 * arrays are reused from run to run.
 */
final class Store {
    long[] values = new long[256];

    /** Identities that hold across runs. A heap word's is its address. */
    long[] ids = new long[256];

    /** How many idle threads wait for each location to change. */
    int[] watchers = new int[256];

    int size;

    /** The running thread's, if it has ever begun a loop. */
    @Nullable
    AccessLog log;

    @Nullable
    Observer observer;

    /** Whether a watched location has changed since the scheduler last looked. */
    boolean watchedChanged;

    /** Whether the current step has done anything yet. */
    boolean stepUsed;

    /** Changes at each step and lap. A block's state needs to be read only once in between. */
    int period;

    void reset(@Nullable Observer runObserver) {
        size = 0;
        log = null;
        observer = runObserver;
        watchedChanged = false;
        period = 1;
    }

    int create(long id, long value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, size * 2);
            ids = Arrays.copyOf(ids, size * 2);
            watchers = Arrays.copyOf(watchers, size * 2);
        }
        values[size] = value;
        ids[size] = id;
        watchers[size] = 0;
        if (observer != null && value != 0) {
            observer.wrote(id, 0, value);
        }
        return size++;
    }

    long read(int location) {
        long value = values[location];
        stepUsed = true;
        if (log != null) {
            log.read(location, value);
        }
        if (observer != null) {
            observer.read(ids[location], value);
        }
        return value;
    }

    void write(int location, long value) {
        long before = values[location];
        values[location] = value;
        stepUsed = true;
        if (log != null) {
            log.wrote(location, before, value);
        }
        if (observer != null) {
            observer.wrote(ids[location], before, value);
        }
        if (watchers[location] != 0 && before != value) {
            watchedChanged = true;
        }
    }

    /** Returns the new value. */
    @CanIgnoreReturnValue
    long add(int location, long delta) {
        long sum = read(location) + delta;
        write(location, sum);
        return sum;
    }

    /** Makes the step depend on a location, without any loop counting that as a read or a change. */
    void touch(int location, boolean write) {
        stepUsed = true;
        if (observer != null) {
            observer.touched(ids[location], write);
        }
    }

    /** Notes that the step did something that is no access. */
    void count() {
        stepUsed = true;
    }

    /** Notes something that the next lap of a loop might not repeat, such as a choice. */
    void unrepeatable() {
        stepUsed = true;
        if (log != null) {
            log.change(1);
        }
    }
}
