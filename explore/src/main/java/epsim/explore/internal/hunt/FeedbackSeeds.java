package epsim.explore.internal.hunt;

import static java.util.Objects.requireNonNull;

import epsim.core.Outcome;
import epsim.core.internal.Runner;
import epsim.core.internal.observe.FeatureListener;
import epsim.explore.internal.generate.Lineage;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SeedSeries;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The batches of a blind hunt, each with the application that a {@link FeedbackPlan} puts in place of its own. */
final class FeedbackSeeds implements SeedSeries {
    private final HuntSeeds blind;
    private final List<Lineage> corpus;
    private final FeedbackPlan plan;
    private final Map<Long, BitSet> features = new ConcurrentHashMap<>();
    private final Map<Place, Long> runsToFirst = new ConcurrentHashMap<>();

    FeedbackSeeds(HuntSeeds blind, List<Lineage> corpus) {
        this.blind = blind;
        this.corpus = corpus;
        plan = new FeedbackPlan(HuntTarget.applicationNumber(blind.budget().firstSeed()), corpus);
    }

    @Override
    public long batches() {
        return blind.batches();
    }

    @Override
    public long firstSeed(long batch) {
        return blind.firstSeed(batch);
    }

    @Override
    public long endSeed(long batch) {
        return blind.endSeed(batch);
    }

    @Override
    public long seedAfter(Budget budget, long runs) {
        return blind.seedAfter(budget, runs);
    }

    @Override
    public long seedInPlaceOf(long batch, long seed) {
        return HuntTarget.firstSeedOf(plan.applicationOf(batch))
                + Math.floorMod(seed - 1, HuntTarget.SEEDS_PER_APPLICATION);
    }

    @Override
    public boolean waitsForOthers(long batch) {
        return plan.isWaitedFor(batch);
    }

    @Override
    public Runner runnerFor(long batch, Runner own) {
        features.put(batch, new BitSet(FeatureListener.FEATURES));
        return blind.runnerOfSeed(seedInPlaceOf(batch, firstSeed(batch)), own);
    }

    @Override
    public Outcome run(Runner runner, long batch, long seed) {
        FeatureListener listener = new FeatureListener(requireNonNull(features.get(batch)));
        Outcome outcome = blind.run(seedInPlaceOf(batch, seed), runSeed -> runner.run(runSeed, listener));
        long runs = seed - blind.budget().firstSeed() + 1;
        outcome.findings().forEach(finding -> runsToFirst.merge(Place.of(finding), runs, Math::min));
        return outcome;
    }

    @Override
    public void ended(long batch) {
        plan.ended(batch, requireNonNull(features.remove(batch)));
    }

    @Override
    public String describe(long seed) {
        return blind.describe(seed);
    }

    Optional<Long> runsToFirst(Place place) {
        return Optional.ofNullable(runsToFirst.get(place));
    }

    List<Lineage> corpus() {
        return plan.corpus(corpus);
    }
}
