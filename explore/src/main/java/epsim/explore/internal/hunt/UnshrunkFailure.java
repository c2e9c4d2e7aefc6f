package epsim.explore.internal.hunt;

import epsim.core.Finding;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.sweep.FailureModeCount;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A distinct failure, before it is shrunk.
 *
 * @param seed the lowest that has it
 * @param work how many runs its shrinking may make
 */
record UnshrunkFailure(Place place, long count, long seed, long work) {
    /** The most frequent failure of each kind gets full work. The others share this, since one defect can fail in dozens of places. */
    private static final long SHARED_WORK = 36_000;

    private static final long LEAST_WORK = 1_200;

    /** One for each place: first the most frequent of each kind, then the rest, each part by frequency. */
    static List<UnshrunkFailure> in(List<FailureModeCount> failureModes, boolean hurried) {
        Map<Place, FailureModeCount> byPlace = new LinkedHashMap<>();
        failureModes.forEach(seen -> byPlace.merge(placeOf(seen), seen, FailureModeCount::plus));
        long others = byPlace.size()
                - byPlace.keySet().stream().map(Place::kind).distinct().count();
        long share = Math.max(LEAST_WORK, Math.min(Minimizer.FULL_WORK, SHARED_WORK / Math.max(1, others)));
        Set<Finding.Kind> kinds = EnumSet.noneOf(Finding.Kind.class);
        List<UnshrunkFailure> main = new ArrayList<>();
        List<UnshrunkFailure> rest = new ArrayList<>();
        byPlace.values().stream()
                .sorted(Comparator.comparingLong(FailureModeCount::count).reversed())
                .forEachOrdered(seen -> {
                    boolean isMain = kinds.add(placeOf(seen).kind());
                    long work = hurried ? LEAST_WORK : isMain ? Minimizer.FULL_WORK : share;
                    (isMain ? main : rest).add(new UnshrunkFailure(placeOf(seen), seen.count(), seen.seed(), work));
                });
        return Stream.concat(main.stream(), rest.stream()).toList();
    }

    private static Place placeOf(FailureModeCount seen) {
        return Place.of(seen.failureMode().signature());
    }
}
