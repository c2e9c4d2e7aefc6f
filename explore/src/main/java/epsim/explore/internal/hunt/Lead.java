package epsim.explore.internal.hunt;

import epsim.core.Finding;
import epsim.explore.internal.shrink.Place;
import epsim.explore.internal.sweep.Survey;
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
record Lead(Place place, long count, long seed, long work) {
    /** The most frequent failure of each kind gets full work. The others share this, since one defect can fail in dozens of places. */
    private static final long SHARED_WORK = 36_000;

    private static final long LEAST_WORK = 1_200;

    /** One for each place: first the most frequent of each kind, then the rest, each part by frequency. */
    static List<Lead> in(Survey survey) {
        Map<Place, Lead> byPlace = new LinkedHashMap<>();
        for (Survey.Seen seen : survey.seen()) {
            Place place = Place.of(seen.sighting().signature(), seen.sighting().phrase());
            byPlace.merge(
                    place,
                    new Lead(place, seen.count(), seen.seed(), 0),
                    (first, later) -> new Lead(place, first.count + later.count, first.seed, 0));
        }
        Set<Finding.Kind> kinds = EnumSet.noneOf(Finding.Kind.class);
        List<Lead> main = new ArrayList<>();
        List<Lead> rest = new ArrayList<>();
        byPlace.values().stream()
                .sorted(Comparator.comparingLong(Lead::count).reversed())
                .forEachOrdered(lead -> (kinds.add(lead.place.kind()) ? main : rest).add(lead));
        boolean hurried = survey.search().wasCutShort();
        long share = Math.max(LEAST_WORK, Math.min(Minimizer.FULL_WORK, SHARED_WORK / Math.max(1, rest.size())));
        return Stream.concat(
                        main.stream().map(lead -> lead.withWork(hurried ? LEAST_WORK : Minimizer.FULL_WORK)),
                        rest.stream().map(lead -> lead.withWork(hurried ? LEAST_WORK : share)))
                .toList();
    }

    private Lead withWork(long runs) {
        return new Lead(place, count, seed, runs);
    }
}
