package epsim.explore.internal.hunt;

import epsim.explore.internal.generate.Lineage;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SeedSeries;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** How a hunt chooses its applications. */
public sealed interface Guidance {
    Guidance BLIND = new Blind();

    SeedSeries seeds(HuntTarget target, Budget budget, FailureWriter writer);

    /** How many runs the search of this target made until it met a failure, if its lowest seed does not say so. */
    Optional<Long> runsToFirst(HuntTarget target, Place place);

    /** In the order of their numbers. */
    record Blind() implements Guidance {
        @Override
        public SeedSeries seeds(HuntTarget target, Budget budget, FailureWriter writer) {
            return new HuntSeeds(target, budget, writer);
        }

        @Override
        public Optional<Long> runsToFirst(HuntTarget target, Place place) {
            return Optional.empty();
        }
    }

    /** By what earlier runs reached. It serves one hunt, which under {@code --allow known} searches two builds. */
    final class Feedback implements Guidance {
        private final List<Lineage> corpus;
        private final Map<Set<String>, FeedbackSeeds> searchesByFixes = new LinkedHashMap<>();

        public Feedback(List<Lineage> corpus) {
            this.corpus = List.copyOf(corpus);
        }

        @Override
        public SeedSeries seeds(HuntTarget target, Budget budget, FailureWriter writer) {
            FeedbackSeeds seeds = new FeedbackSeeds(new HuntSeeds(target, budget, writer), corpus);
            searchesByFixes.put(fixesOf(target), seeds);
            return seeds;
        }

        @Override
        public Optional<Long> runsToFirst(HuntTarget target, Place place) {
            return Optional.ofNullable(searchesByFixes.get(fixesOf(target))).flatMap(seeds -> seeds.runsToFirst(place));
        }

        /** What a later hunt should start from. */
        public List<Lineage> learnt() {
            if (searchesByFixes.isEmpty()) {
                return corpus;
            }
            return searchesByFixes.values().stream()
                    .flatMap(seeds -> seeds.corpus().stream())
                    .distinct()
                    .toList();
        }

        private static Set<String> fixesOf(HuntTarget target) {
            return target.applications().blank().build().changes();
        }
    }
}
