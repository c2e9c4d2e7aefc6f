package epsim.explore.internal.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.data.Percentage.withPercentage;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class DistinctCounterTest {
    @Test
    void aFewValuesAreCountedExactly() {
        DistinctCounter counter = of(LongStream.range(0, 5_000).map(value -> value % 1_000));

        assertThat(counter.isExact()).isTrue();
        assertThat(counter.count()).isEqualTo(1_000);
    }

    @Test
    void manyAreEstimatedInBoundedMemory() {
        DistinctCounter counter = of(LongStream.range(0, 200_000));

        assertThat(counter.isExact()).isFalse();
        // Three standard errors.
        assertThat(counter.count()).isCloseTo(200_000, withPercentage(10));
        assertThat(counter.hashes()).hasSize(DistinctCounter.KEPT);
    }

    @Test
    void overlappingPartsMergeToTheWhole() {
        DistinctCounter merged = of(LongStream.range(3_000, 9_000));
        of(LongStream.range(0, 6_000)).hashes().forEach(merged::addHash);

        assertThat(merged.count()).isEqualTo(of(LongStream.range(0, 9_000)).count());
    }

    private static DistinctCounter of(LongStream values) {
        DistinctCounter counter = new DistinctCounter();
        values.forEach(counter::add);
        return counter;
    }
}
