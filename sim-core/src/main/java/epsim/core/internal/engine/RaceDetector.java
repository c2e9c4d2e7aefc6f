package epsim.core.internal.engine;

import epsim.core.Field;
import epsim.core.Finding;
import epsim.core.Frame;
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
final class RaceDetector {
    /**
     * A thread's latest access of its kind.
     *
     * @param number counts the run's accesses, so that a second run can take this one's stack
     * @param bytes a bit for each byte of the word
     */
    private record Access(
            Task thread,
            int epoch,
            long number,
            boolean write,
            int bytes,
            @Nullable Field field) {}

    private static final int WHOLE_WORD = 0xff;

    private final Run run;
    private final List<@Nullable List<Access>> byLocation = new ArrayList<>();
    private final List<Access> latestOfEachThread = new ArrayList<>();
    private final Set<String> reported = new LinkedHashSet<>();
    private final Set<Long> earlierAccesses = new TreeSet<>();
    private final Map<Long, List<Frame>> stacks = new TreeMap<>();
    private Set<Long> wantedStacks = Set.of();
    private long accesses;

    RaceDetector(Run run) {
        this.run = run;
    }

    void acquire(VectorClock from) {
        runningClock().join(from);
    }

    void release(VectorClock into) {
        into.join(runningClock());
        if (run.scheduler.actor() instanceof Task task) {
            if (task.clock.get(task.index) == 0) {
                return;
            }
            task.clock.advance(task.index);
        }
    }

    void word(Block block, int location, long address, Field field, boolean write) {
        if (run.scheduler.actor() instanceof Task task) {
            Access access = access(task, write, ((1 << field.size()) - 1) << (address & 7), field);
            List<Access> earlier = history(location);
            // What happened to these bytes in an earlier block was ordered by the allocator.
            earlier.removeIf(old -> old.number() <= block.accessesBeforeBirth);
            check(earlier, access, address);
            remember(earlier, access);
            remember(history(block.stateLocation), access);
        }
    }

    /** An access to some of a block that can race only with freeing it. */
    void inside(Block block) {
        if (run.scheduler.actor() instanceof Task task) {
            remember(history(block.stateLocation), access(task, false, WHOLE_WORD, null));
        }
    }

    /** A write to all of a block or to a pool's free list, which this location stands for. */
    void whole(int location, long address) {
        if (run.scheduler.actor() instanceof Task task) {
            Access access = access(task, true, WHOLE_WORD, null);
            List<Access> earlier = history(location);
            check(earlier, access, address);
            remember(earlier, access);
        }
    }

    long accessesSoFar() {
        return accesses;
    }

    Set<Long> earlierAccesses() {
        return earlierAccesses;
    }

    void keepStacksOf(Set<Long> numbers) {
        wantedStacks = numbers;
    }

    /** Whether every access so far is sure to be ordered before every later one. */
    boolean isSettled() {
        for (Task task : run.scheduler.tasks) {
            if (task.ended || (task.awaitedThread != null && !task.awaitedThread.ended)) {
                continue;
            }
            VectorClock about = task.awaitedLock != null
                    ? task.awaitedLock.clock
                    : task.awaitedThread != null ? task.awaitedThread.clock : task.clock;
            for (Access access : latestOfEachThread) {
                int thread = access.thread().index;
                if (access.epoch() > Math.max(task.clock.get(thread), about.get(thread))) {
                    return false;
                }
            }
        }
        return true;
    }

    private VectorClock runningClock() {
        Actor actor = run.scheduler.actor();
        return actor instanceof Task task ? task.clock : ((Event) actor).clock;
    }

    private Access access(Task task, boolean write, int bytes, @Nullable Field field) {
        if (task.clock.get(task.index) == 0) {
            task.clock.advance(task.index);
        }
        Access access = new Access(task, task.clock.get(task.index), ++accesses, write, bytes, field);
        if (!wantedStacks.isEmpty() && wantedStacks.contains(accesses)) {
            stacks.put(accesses, Stacks.current());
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
        if ((run.observer != null && !run.observer.raced(earlier.field(), later.field()))
                || !reported.add(describe(earlier) + describe(later))) {
            return;
        }
        earlierAccesses.add(earlier.number());
        String other = earlier.thread().name();
        run.record(
                new Finding(
                        Finding.Kind.DATA_RACE,
                        describe(later) + " in " + run.heap.describe(address) + " races with " + other + "'s "
                                + describe(earlier),
                        run.actorName(),
                        Stacks.current(),
                        Optional.empty(),
                        Optional.empty(),
                        List.of(new Finding.Site(
                                other,
                                "earlier " + describe(earlier),
                                stacks.getOrDefault(earlier.number(), List.of())))),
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
