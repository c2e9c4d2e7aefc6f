package epsim.explore.internal.hunt;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.explore.internal.generate.Lineage;
import epsim.explore.internal.sweep.Budget;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FeedbackPlanTest {
    private static final int BATCHES = 200;

    /** Runs a plan on applications that each reach the one feature that {@code featureOf} gives for their number. */
    private static List<Lineage> chosenBy(FeedbackPlan plan, LongToIntFunction featureOf) {
        return LongStream.range(0, BATCHES)
                .mapToObj(batch -> {
                    Lineage application = plan.applicationOf(batch);
                    BitSet features = new BitSet();
                    features.set(featureOf.applyAsInt(application.number()));
                    plan.ended(batch, features);
                    return application;
                })
                .toList();
    }

    private static List<Lineage> variationsOf(long number) {
        return IntStream.rangeClosed(1, Lineage.VARIATIONS)
                .mapToObj(new Lineage(number)::variation)
                .toList();
    }

    @Test
    void onlyWhatReachedSomethingNewIsKeptAndTheRarestIsVariedMost() {
        FeedbackPlan plan = new FeedbackPlan(0, List.of());

        List<Lineage> chosen = chosenBy(plan, number -> number == 7 ? 1 : 0);

        assertThat(plan.corpus(List.of())).containsExactly(new Lineage(0), new Lineage(7));
        assertThat(chosen).doesNotHaveDuplicates();
        assertThat(chosen).filteredOn(variationsOf(7)::contains).hasSizeGreaterThan(BATCHES / 4);
        assertThat(chosen).filteredOn(variationsOf(0)::contains).hasSizeLessThan(BATCHES / 10);
    }

    @Test
    void anApplicationIsVariedAtMostFourTimesOver() {
        Lineage application = Lineage.root(-1);
        for (int depth = 0; depth < 4; depth++) {
            assertThat(application.canBeVaried()).isTrue();
            application = application.variation(depth % 2 == 0 ? Lineage.VARIATIONS : 1);
        }

        assertThat(application.canBeVaried()).isFalse();
        assertThat(HuntTarget.firstSeedOf(application)).isLessThan(Budget.LIMIT);
    }
}
