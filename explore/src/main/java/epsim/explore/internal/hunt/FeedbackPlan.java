package epsim.explore.internal.hunt;

import epsim.core.internal.observe.FeatureListener;
import epsim.core.internal.search.Prng;
import epsim.explore.internal.generate.Lineage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Chooses the application of each batch. It keeps those that reached a new feature, and varies those whose features are
 * still rare. Each choice rests on all batches up to a fixed distance before it, so the number of jobs changes nothing.
 */
final class FeedbackPlan {
    /** So many batches can run at once. */
    private static final int DISTANCE = 32;

    private static final int RIVALS = 6;
    private static final int FEATURES_KEPT = 16;

    private final class Kept {
        private final Lineage application;
        private final int[] newFeatures;
        private final int firstVariation = random.below(Lineage.VARIATIONS);
        private int varied;

        Kept(Lineage application, int[] newFeatures) {
            this.application = application;
            this.newFeatures = newFeatures;
        }

        /** How well explored it is. */
        int familiarity() {
            int rarest = Integer.MAX_VALUE;
            for (int feature : newFeatures) {
                rarest = Math.min(rarest, applicationsByFeature[feature]);
            }
            return rarest + varied;
        }

        Lineage nextVariation() {
            return application.variation(1 + (firstVariation + varied++) % Lineage.VARIATIONS);
        }
    }

    private final Prng random;
    private final Queue<Lineage> untried;
    private final List<Kept> kept = new ArrayList<>();
    private final int[] applicationsByFeature = new int[FeatureListener.FEATURES];
    private final Map<Long, CompletableFuture<Lineage>> chosen = new ConcurrentHashMap<>();
    private final Map<Long, BitSet> unread = new HashMap<>();
    private long nextRoot;
    private long read;

    /** {@code corpus} is run again first, in every other batch. */
    FeedbackPlan(long firstApplication, List<Lineage> corpus) {
        random = new Prng(firstApplication);
        nextRoot = firstApplication;
        untried = new ArrayDeque<>(corpus);
        for (long batch = 0; batch < DISTANCE; batch++) {
            choiceOf(batch).complete(choose(batch));
        }
    }

    /** Waits until the batches that it rests on have ended. The batch itself must not have ended. */
    Lineage applicationOf(long batch) {
        return choiceOf(batch).join();
    }

    boolean isWaitedFor(long batch) {
        CompletableFuture<Lineage> choice = chosen.get(batch);
        return choice != null && !choice.isDone();
    }

    synchronized void ended(long batch, BitSet features) {
        unread.put(batch, features);
        for (BitSet next = unread.remove(read); next != null; next = unread.remove(read)) {
            learn(applicationOf(read), next);
            chosen.remove(read);
            choiceOf(read + DISTANCE).complete(choose(read + DISTANCE));
            read++;
        }
    }

    /** What a later hunt should start from: those that were kept, and the part of the corpus that was not run. */
    synchronized List<Lineage> corpus(List<Lineage> before) {
        // The corpus went into the even batches, in order.
        List<Lineage> notRun = before.subList((int) Math.min(before.size(), (read + 1) / 2), before.size());
        return Stream.concat(notRun.stream(), kept.stream().map(each -> each.application))
                .distinct()
                .toList();
    }

    private CompletableFuture<Lineage> choiceOf(long batch) {
        return chosen.computeIfAbsent(batch, unused -> new CompletableFuture<>());
    }

    private void learn(Lineage application, BitSet features) {
        int[] fresh = features.stream()
                .filter(feature -> applicationsByFeature[feature] == 0)
                .limit(FEATURES_KEPT)
                .toArray();
        features.stream().forEach(feature -> applicationsByFeature[feature]++);
        if (fresh.length > 0) {
            kept.add(new Kept(application, fresh));
        }
    }

    /** Every odd batch has a new application, so that the hunt never narrows to what it met first. */
    private Lineage choose(long batch) {
        Optional<Lineage> known = batch % 2 == 1
                ? Optional.empty()
                : Optional.ofNullable(untried.poll()).or(this::variation);
        return known.orElseGet(() -> Lineage.root(nextRoot++));
    }

    private Optional<Lineage> variation() {
        return Stream.generate(() -> kept.get(random.below(kept.size())))
                .limit(kept.isEmpty() ? 0 : RIVALS)
                .filter(each -> each.application.canBeVaried() && each.varied < Lineage.VARIATIONS)
                .min(Comparator.comparingInt(Kept::familiarity))
                .map(Kept::nextVariation);
    }
}
