package epsim.core.internal.prove;

import com.google.common.collect.Sets;
import epsim.core.Field;
import epsim.core.Options;
import epsim.core.internal.schedule.SimLock;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The places between locks at which a switch matters: accesses that race, and the release of a lock that some thread
 * only tries. It starts empty, and whenever it grows the search starts again.
 *
 * @param wholeBlocks whether a free, a pool or a range was part of a race
 */
record Contended(Set<Field> fields, boolean wholeBlocks, Set<String> triedLocks) {
    static final Contended NOTHING = new Contended(Set.of(), false, Set.of());

    Contended withField(@Nullable Field field) {
        return field == null
                ? new Contended(fields, true, triedLocks)
                : new Contended(Sets.union(fields, Set.of(field)).immutableCopy(), wholeBlocks, triedLocks);
    }

    Contended withLock(String name) {
        return new Contended(
                fields, wholeBlocks, Sets.union(triedLocks, Set.of(name)).immutableCopy());
    }

    /** {@code target} is what a thread is about to access. */
    boolean includes(@Nullable Object target) {
        if (target instanceof Field field) {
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
        return equals(NOTHING) ? Options.Switching.LOCKS : Options.Switching.ACCESSES;
    }
}
