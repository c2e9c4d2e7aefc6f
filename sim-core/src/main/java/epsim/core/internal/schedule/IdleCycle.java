package epsim.core.internal.schedule;

import com.google.common.primitives.Ints;
import epsim.core.internal.state.AccessLog;
import epsim.core.internal.state.Store;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A proof that a thread's loop would repeat itself for as long as some locations keep their values. */
public final class IdleCycle {
    final SimLoop loop;
    final int laps;
    final int[] locations;
    private final long[] values;

    /** The locks that it takes and releases on the way round. */
    final List<SimLock> locks;

    /** Whether leaving the cycle out would give a run that the scheduler can make too. */
    boolean removable;

    private IdleCycle(SimLoop loop, int laps, int[] locations, long[] values, List<SimLock> locks, boolean removable) {
        this.loop = loop;
        this.laps = laps;
        this.locations = locations;
        this.values = values;
        this.locks = locks;
        this.removable = removable;
    }

    /** Tells a cycle from the log. Its arrays are reused from run to run. */
    public static final class Finder {
        private long[] seenInProof = new long[0];
        private long[] latest = new long[0];
        private int[] distinct = new int[0];
        private long proof;

        /**
         * Replays the log since {@code start} against the present state. It is a cycle if each access would find what
         * it found then, and everything ends as it is now.
         */
        @Nullable
        IdleCycle find(Scheduler scheduler, AccessLog log, SimLoop loop, SimLoop.Mark start, int laps) {
            Store store = scheduler.store;
            if (seenInProof.length < store.size()) {
                seenInProof = new long[store.size() * 2];
                latest = new long[seenInProof.length];
                distinct = new int[seenInProof.length];
            }
            proof++;
            int count = 0;
            List<SimLock> locks = new ArrayList<>(0);
            boolean waitedForTimer = false;
            for (long entry = start.entry; entry < log.end; entry++) {
                int location = log.location(entry);
                if (location < 0) {
                    SimLock lock = scheduler.locks.get(~location);
                    if (!locks.contains(lock)) {
                        locks.add(lock);
                    }
                } else if (location >= start.locations && scheduler.clock().hasRunOut(location)) {
                    // Each lap starts a timer of its own and sees it run out, as the next one would.
                    waitedForTimer = true;
                } else {
                    boolean first = seenInProof[location] != proof;
                    if (log.before(entry) != (first ? store.peek(location) : latest[location])) {
                        return null;
                    }
                    if (first) {
                        seenInProof[location] = proof;
                        distinct[count++] = location;
                    }
                    latest[location] = log.after(entry);
                }
            }
            long[] values = new long[count];
            for (int i = 0; i < count; i++) {
                values[i] = store.peek(distinct[i]);
                if (latest[distinct[i]] != values[i]) {
                    return null;
                }
            }
            return new IdleCycle(
                    loop, laps, Arrays.copyOf(distinct, count), values, locks, start.beginsStep && !waitedForTimer);
        }
    }

    boolean isBroken(Store store) {
        for (int i = 0; i < locations.length; i++) {
            if (store.peek(locations[i]) != values[i]) {
                return true;
            }
        }
        return false;
    }

    boolean reads(int location) {
        return Ints.contains(locations, location);
    }
}
