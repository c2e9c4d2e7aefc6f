package epsim.core.internal.observe;

import com.google.common.primitives.Longs;
import epsim.core.Field;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.Heap;
import epsim.core.internal.schedule.Scheduler;
import epsim.core.internal.schedule.ThreadActor;
import epsim.core.internal.state.RunListener;
import epsim.core.internal.state.Store;
import epsim.core.internal.state.VectorClock;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds accesses to the heap by two threads, one a write, that no lock, atomic, channel, spawn or join orders. A free
 * writes its whole block. Device events pass order on, and their own accesses are not checked.
 */
public final class RaceDetector extends RunListener {
    /**
     * A thread's latest access of its kind.
     *
     * @param number counts the run's accesses, so that a second run can take this one's stack
     * @param bytes a bit for each byte of the word
     */
    private record Access(
            ThreadActor thread,
            int epoch,
            long number,
            boolean write,
            int bytes,
            @Nullable Field field) {}

    /** Stands for whatever a {@code memset} writes. */
    public static final Field FILLED = new Field("memset", "range", 0, 8);

    private static final int WHOLE_WORD = 0xff;

    private final Store store;
    private final Scheduler scheduler;
    private final Heap heap;
    private final List<@Nullable List<Access>> byLocation = new ArrayList<>();
    private final List<Access> latestOfEachThread = new ArrayList<>();
    private final Set<String> reported = new LinkedHashSet<>();
    private final Set<Long> earlierAccesses = new TreeSet<>();
    private final Map<Long, List<Frame>> stacks = new TreeMap<>();
    private Set<Long> wantedStacks = Set.of();
    private long accesses;

    /** By a block's location: how many accesses came before it was allocated. */
    private long[] births = new long[0];

    public RaceDetector(Store store, Scheduler scheduler, Heap heap) {
        this.store = store;
        this.scheduler = scheduler;
        this.heap = heap;
    }

    @Override
    public void acquire(VectorClock from) {
        if (!store.isQuiet()) {
            scheduler.actor().clock.join(from);
        }
    }

    @Override
    public void release(VectorClock into) {
        if (!store.isQuiet()) {
            into.join(scheduler.actor().clock);
            if (scheduler.actor() instanceof ThreadActor task && task.clock.get(task.index) != 0) {
                task.clock.advance(task.index);
            }
        }
    }

    @Override
    public void allocated(int block) {
        births = Longs.ensureCapacity(births, block + 1, block);
        births[block] = accesses;
    }

    @Override
    public void accessed(int block, int location, long address, Field field, boolean write, long value) {
        accessed(block, location, address, field.size(), field, write);
    }

    private void accessed(int block, int location, long address, int bytes, Field field, boolean write) {
        if (block >= 0 && scheduler.actor() instanceof ThreadActor task) {
            Access access = access(task, write, ((1 << bytes) - 1) << (address & 7), field);
            List<Access> earlier = history(location);
            // What happened to these bytes in an earlier block was ordered by the allocator.
            earlier.removeIf(old -> old.number() <= births[block]);
            check(earlier, access, address);
            remember(earlier, access);
            remember(history(block), access);
        }
    }

    @Override
    public void filled(int block, int location, long address, int bytes) {
        accessed(block, location, address, bytes, FILLED, true);
    }

    @Override
    public void usedPartOf(int block) {
        if (scheduler.actor() instanceof ThreadActor task) {
            remember(history(block), access(task, false, WHOLE_WORD, null));
        }
    }

    @Override
    public void wroteAllOf(int location, long address) {
        if (scheduler.actor() instanceof ThreadActor task) {
            Access access = access(task, true, WHOLE_WORD, null);
            List<Access> earlier = history(location);
            check(earlier, access, address);
            remember(earlier, access);
        }
    }

    /** The numbers of the earlier accesses of the races that were found. */
    public Set<Long> earlierAccesses() {
        return earlierAccesses;
    }

    /** Keeps the stacks of these accesses, which an identical run found to race. */
    public void keepStacksOf(Set<Long> numbers) {
        wantedStacks = numbers;
    }

    /** Whether every access so far is sure to be ordered before every later one. */
    public boolean isSettled() {
        for (ThreadActor task : scheduler.threads()) {
            for (Access access : latestOfEachThread) {
                if (!task.willFollow(access.thread().index, access.epoch())) {
                    return false;
                }
            }
        }
        return true;
    }

    private Access access(ThreadActor task, boolean write, int bytes, @Nullable Field field) {
        if (task.clock.get(task.index) == 0) {
            task.clock.advance(task.index);
        }
        Access access = new Access(task, task.clock.get(task.index), ++accesses, write, bytes, field);
        if (!wantedStacks.isEmpty() && wantedStacks.contains(accesses)) {
            stacks.put(accesses, scheduler.findings().stack());
        }
        for (int i = 0; i < latestOfEachThread.size(); i++) {
            if (latestOfEachThread.get(i).thread() == task) {
                latestOfEachThread.set(i, access);
                return access;
            }
        }
        latestOfEachThread.add(access);
        return access;
    }

    private List<Access> history(int location) {
        while (byLocation.size() <= location) {
            byLocation.add(null);
        }
        List<Access> history = byLocation.get(location);
        if (history == null) {
            history = new ArrayList<>(2);
            byLocation.set(location, history);
        }
        return history;
    }

    private static void remember(List<Access> history, Access access) {
        for (int i = 0; i < history.size(); i++) {
            Access old = history.get(i);
            if (old.thread() == access.thread() && old.write() == access.write() && old.bytes() == access.bytes()) {
                history.set(i, access);
                return;
            }
        }
        history.add(access);
    }

    private void check(List<Access> history, Access access, long address) {
        for (int i = 0; i < history.size(); i++) {
            Access old = history.get(i);
            if ((old.write() || access.write())
                    && (old.bytes() & access.bytes()) != 0
                    && old.epoch() > access.thread().clock.get(old.thread().index)) {
                report(old, access, address);
            }
        }
    }

    private void report(Access earlier, Access later, long address) {
        if (!store.listener().raced(earlier.field(), later.field())
                || !reported.add(describe(earlier) + describe(later))) {
            return;
        }
        earlierAccesses.add(earlier.number());
        String other = earlier.thread().name();
        scheduler
                .findings()
                .record(
                        new Finding(
                                Finding.Kind.DATA_RACE,
                                describe(later) + " in " + heap.describe(address) + " races with " + other + "'s "
                                        + describe(earlier),
                                later.thread().name(),
                                scheduler.findings().stack(),
                                Optional.empty(),
                                Optional.empty(),
                                List.of(new Finding.Site(
                                        other,
                                        "earlier " + describe(earlier),
                                        stacks.getOrDefault(earlier.number(), List.of()))),
                                "",
                                scheduler.findings().step()),
                        address);
    }

    private static String describe(Access access) {
        Field field = access.field();
        if (field == null) {
            return access.write() ? "allocation or free" : "use";
        }
        return (access.write() ? "write of " : "read of ") + field.struct() + "." + field.name();
    }
}
