package epsim.upstream.internal.export;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PacketScaleTest {
    private static final long MTU = 8928;
    private static final long DATA_HEADER = 32;
    private static final long SHORTEST_EAGER_HEADER = 8;

    /** Without a tag or the sender's address, and with both. */
    private static final List<Long> REQUEST_HEADERS = List.of(24L, 72L);

    @ParameterizedTest
    @ValueSource(longs = {64, 8192, 8896, 65536, 1 << 30})
    void aMessageKeepsItsNumberOfPacketsAndItsRank(long packet) {
        List<Long> sizes = List.of(
                1L, 63L, packet - 1, packet, packet + 1, packet + 2, 2 * packet - 1, 2 * packet, 40 * packet + 1);

        SortedMap<Long, Long> scaled = PacketScale.of(sizes, packet);

        assertThat(List.copyOf(scaled.values())).isSorted().doesNotHaveDuplicates();
        assertThat(scaled).containsOnlyKeys(sizes).contains(Map.entry(63L, 63L));
        scaled.forEach((size, real) -> {
            assertThat(real > MTU - SHORTEST_EAGER_HEADER).isEqualTo(size > packet);
            for (long header : REQUEST_HEADERS) {
                long afterFirst = Math.max(0, real - (MTU - header));
                assertThat(1 + packets(afterFirst, MTU - DATA_HEADER)).isEqualTo(packets(size, packet));
            }
        });
    }

    private static long packets(long bytes, long each) {
        return (bytes + each - 1) / each;
    }
}
