package epsim.core.internal.memory.glibc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The allocator's behaviours that models lean on. {@link RealHeapIT} compares it with the real one at large. */
final class ArenaTest {
    private final Words memory = new Words();
    private final Arena arena = new Arena(memory, 0x5555_0000_0000L);

    @Test
    void mallocReusesTheLastFreedBlockAndCallocDoesNot() {
        long block = arena.malloc(100);
        arena.free(block);

        assertThat(arena.calloc(100)).isNotEqualTo(block);
        assertThat(arena.malloc(100)).isEqualTo(block);
    }

    @Test
    void freeNeighboursMergeAndAreClearedForCalloc() {
        long first = arena.malloc(2000);
        long second = arena.malloc(2000);
        arena.malloc(8);
        memory.store(second + 64, 7);
        arena.free(first);
        arena.free(second);

        assertThat(arena.calloc(4000)).isEqualTo(first);
        assertThat(memory.load(second + 64)).isZero();
    }

    @Test
    void smallRequestsSplitWhatIsLeftOfAHole() {
        long hole = arena.malloc(1500);
        arena.malloc(8);
        arena.free(hole);

        assertThat(arena.calloc(960)).isEqualTo(hole);
        assertThat(arena.calloc(960)).isGreaterThan(hole + 1500);
        assertThat(arena.malloc(4)).isEqualTo(hole + 976);
        assertThat(arena.malloc(24)).isEqualTo(hole + 1008);
    }

    @ParameterizedTest
    @CsvSource({
        "24, free(): double free detected in tcache 2",
        "2000, double free or corruption (!prev)",
    })
    void aSecondFreeAborts(long size, String message) {
        long block = arena.malloc(size);
        arena.malloc(8);
        arena.free(block);

        assertThatThrownBy(() -> arena.free(block)).hasMessage(message);
    }

    @ParameterizedTest
    @CsvSource({
        "10, munmap_chunk(): invalid pointer",
        "0, free(): invalid pointer",
        "25, free(): invalid size",
        "16777217, double free or corruption (out)",
    })
    void aDamagedSizeWordPicksTheMessage(long sizeWord, String message) {
        long block = arena.malloc(24);
        memory.store(block - 8, sizeWord);

        assertThatThrownBy(() -> arena.free(block)).hasMessage(message);
    }

    private static final class Words implements RawMemory {
        private final TreeMap<Long, Long> words = new TreeMap<>();

        @Override
        public long load(long address) {
            return words.getOrDefault(address, 0L);
        }

        @Override
        public void store(long address, long value) {
            words.put(address, value);
        }

        @Override
        public void zero(long address, long length) {
            words.subMap(address, address + length).clear();
        }

        @Override
        public RuntimeException abort(String glibcMessage) {
            return new IllegalStateException(glibcMessage);
        }
    }
}
