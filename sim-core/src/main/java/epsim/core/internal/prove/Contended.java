package epsim.core.internal.prove;

import com.google.common.collect.Sets;
import epsim.core.Field;
import epsim.core.internal.observe.RaceDetector;
import epsim.core.internal.schedule.SimLock;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the search has learnt about where a switch matters. It starts empty, and whenever it grows the search starts again.
 *
 * @param fields those whose accesses race
 * @param wholeBlocks whether a free, a pool or a range was part of a race
 * @param triedLocks the names of the locks that some thread only tries, and so can see being held
 * @param uses see {@link Conflicts}
 * @param locksOnCycles see {@link LockOrder}
 * @param usedByEvents the identities of the heap's locations that events use
 */
record Contended(
        Set<Field> fields,
        boolean wholeBlocks,
        Set<String> triedLocks,
        Set<Use> uses,
        Set<Long> locksOnCycles,
        Set<Long> usedByEvents) {
    static final Contended NOTHING = new Contended(Set.of(), false, Set.of(), Set.of(), Set.of(), Set.of());

    Contended withField(@Nullable Field field) {
        return field == null || field.equals(RaceDetector.FILLED)
                ? new Contended(fields, true, triedLocks, uses, locksOnCycles, usedByEvents)
                : new Contended(
                        union(fields, Set.of(field)), wholeBlocks, triedLocks, uses, locksOnCycles, usedByEvents);
    }

    Contended withLock(String name) {
        return new Contended(fields, wholeBlocks, union(triedLocks, Set.of(name)), uses, locksOnCycles, usedByEvents);
    }

    Contended with(Round.Lessons lessons) {
        return new Contended(
                fields,
                wholeBlocks,
                triedLocks,
                lessons.conflicts().revise(uses),
                union(locksOnCycles, lessons.lockOrder().locksOnCycles()),
                usedByEvents);
    }

    Contended withUseByEvent(long location) {
        return new Contended(
                fields, wholeBlocks, triedLocks, uses, locksOnCycles, union(usedByEvents, Set.of(location)));
    }

    /** {@code target} is what a thread is about to access. */
    boolean includes(@Nullable Object target) {
        if (target instanceof Field field && !field.equals(RaceDetector.FILLED)) {
            return fields.contains(field);
        }
        return target instanceof SimLock lock ? triedLocks.contains(lock.name()) : wholeBlocks;
    }

    boolean hasRaces() {
        return wholeBlocks || !fields.isEmpty();
    }

    /** The names of what races, for the scope of a proof. */
    List<String> racing() {
        return Stream.concat(
                        fields.stream()
                                .map(field -> field.struct() + "." + field.name())
                                .sorted(),
                        wholeBlocks ? Stream.of("whole blocks and pools") : Stream.empty())
                .toList();
    }

    private static <T> Set<T> union(Set<T> old, Set<T> more) {
        return old.containsAll(more) ? old : Sets.union(old, more).immutableCopy();
    }
}
