package epsim.explore.internal.hunt;

import com.google.common.primitives.Longs;
import epsim.core.Finding;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.sweep.FailureModeCount;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A distinct failure, before it is shrunk.
 *
 * @param seen its way to fail with the lowest seed, and the count of all that have its place
 * @param work how many runs its shrinking may make
 * @param isLikeAnEarlier whether one before it follows the same damage, and so most likely has the same cause
 */
record UnshrunkFailure(FailureModeCount seen, long work, boolean isLikeAnEarlier) {
    static final long LEAST_WORK = 1_200;

    /** The most frequent failure of each kind gets full work. The others share this, since one defect can fail in dozens of places. */
    private static final long SHARED_WORK = 36_000;

    /** One for each place: first the most frequent of each kind, then the rest, each part by frequency. */
    static List<UnshrunkFailure> in(List<FailureModeCount> failureModes, long mostWork) {
        Map<Place, FailureModeCount> byPlace = new LinkedHashMap<>();
        failureModes.forEach(seen -> byPlace.merge(placeOf(seen), seen, FailureModeCount::plus));
        long others = byPlace.size()
                - byPlace.keySet().stream().map(Place::kind).distinct().count();
        long full = Longs.constrainToRange(mostWork, LEAST_WORK, Minimizer.FULL_WORK);
        long share = Longs.constrainToRange(SHARED_WORK / Math.max(1, others), LEAST_WORK, full);

        Set<Finding.Kind> kinds = EnumSet.noneOf(Finding.Kind.class);
        Set<String> causeKeys = new HashSet<>();
        List<UnshrunkFailure> main = new ArrayList<>();
        List<UnshrunkFailure> rest = new ArrayList<>();
        byPlace.values().stream()
                .sorted(Comparator.comparingLong(FailureModeCount::count).reversed())
                .forEachOrdered(seen -> {
                    boolean isMain = kinds.add(placeOf(seen).kind());
                    boolean isLikeAnEarlier = !causeKeys.add(seen.failureMode().causeKey());
                    (isMain ? main : rest).add(new UnshrunkFailure(seen, isMain ? full : share, isLikeAnEarlier));
                });
        return Stream.concat(main.stream(), rest.stream()).toList();
    }

    Place place() {
        return placeOf(seen);
    }

    long count() {
        return seen.count();
    }

    long seed() {
        return seen.seed();
    }

    UnshrunkFailure withCount(long count) {
        return new UnshrunkFailure(new FailureModeCount(seen.failureMode(), count, seen.seed()), work, isLikeAnEarlier);
    }

    private static Place placeOf(FailureModeCount seen) {
        return Place.of(seen.failureMode().signature());
    }
}
