package epsim.core.internal.prove;

import com.google.common.collect.Sets;
import epsim.core.Field;
import epsim.core.Options;
import epsim.core.internal.observe.RaceDetector;
import epsim.core.internal.schedule.SimLock;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The places between locks at which a switch matters: accesses that race, the release of a lock that some thread
 * only tries, and gaps between two things that other actors can notice. It starts empty, and whenever it grows the search starts again.
 *
 * @param wholeBlocks whether a free, a pool or a range was part of a race
 * @param usedByEvents the identities of the heap's locations that events use
 */
record Contended(
        Set<Field> fields, boolean wholeBlocks, Set<String> triedLocks, Set<Gap> gaps, Set<Long> usedByEvents) {
    static final Contended NOTHING = new Contended(Set.of(), false, Set.of(), Set.of(), Set.of());

    Contended withField(@Nullable Field field) {
        return field == null || field.equals(RaceDetector.FILLED)
                ? new Contended(fields, true, triedLocks, gaps, usedByEvents)
                : new Contended(union(fields, Set.of(field)), wholeBlocks, triedLocks, gaps, usedByEvents);
    }

    Contended withLock(String name) {
        return new Contended(fields, wholeBlocks, union(triedLocks, Set.of(name)), gaps, usedByEvents);
    }

    Contended withGaps(Set<Gap> more) {
        return new Contended(fields, wholeBlocks, triedLocks, union(gaps, more), usedByEvents);
    }

    Contended withUseByEvent(long location) {
        return new Contended(fields, wholeBlocks, triedLocks, gaps, union(usedByEvents, Set.of(location)));
    }

    /** {@code target} is what a thread is about to access. */
    boolean includes(@Nullable Object target) {
        if (target instanceof Field field && !field.equals(RaceDetector.FILLED)) {
            return fields.contains(field);
        }
        return target instanceof SimLock lock ? triedLocks.contains(lock.name()) : wholeBlocks;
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

    Options.Switching switching() {
        return fields.isEmpty() && !wholeBlocks && triedLocks.isEmpty() && gaps.isEmpty()
                ? Options.Switching.LOCKS
                : Options.Switching.ACCESSES;
    }

    private static <T> Set<T> union(Set<T> old, Set<T> more) {
        return old.containsAll(more) ? old : Sets.union(old, more).immutableCopy();
    }
}
