package epsim.explore.internal.identity;

import com.google.common.collect.Sets;
import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.core.Outcome;
import java.util.Optional;
import java.util.Set;

/** What a run's first broken invariant says of a failure in that run. Many runs break one and come to no harm. */
final class Damage {
    /** What follows from a damaged list or heap directly. A hang or a leak may too, but it has many other causes. */
    private static final Set<Finding.Kind> CRASHES = Sets.immutableEnumSet(
            Finding.Kind.USE_AFTER_FREE,
            Finding.Kind.DOUBLE_FREE,
            Finding.Kind.OUT_OF_BOUNDS,
            Finding.Kind.NULL_DEREFERENCE,
            Finding.Kind.SEGFAULT,
            Finding.Kind.HEAP_CORRUPTION,
            Finding.Kind.SPIN);

    private Damage() {}

    /** The key of the invariant, if it may have led to a failure of this kind. */
    static Optional<String> before(Finding.Kind kind, Outcome outcome) {
        if (kind == Finding.Kind.DATA_RACE || kind == Finding.Kind.MISUSE) {
            return Optional.empty();
        }
        return outcome.brokenInvariant()
                .map(BrokenInvariant::key)
                .filter(key -> CRASHES.contains(kind) || !isSlight(key));
    }

    /** Whether failures of this kind that follow this invariant can be taken for one without a trial. */
    static boolean joins(Finding.Kind kind, String key) {
        return CRASHES.contains(kind) && !isSlight(key);
    }

    private static boolean isSlight(String key) {
        return key.startsWith(BrokenInvariant.FREE_SLOT_TOUCHED);
    }
}
