package epsim.models.internal.os;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Heap;
import epsim.core.Options;
import epsim.core.Program;
import epsim.core.Simulator;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

final class MappingsTest {
    private final List<Boolean> mapped = new ArrayList<>();

    @Test
    void aLimitCountsWholePagesAndWhatIsUnmappedComesBack() {
        run(sim -> {
            Mappings mappings = new Mappings(sim);
            mappings.limit(1);
            mapAndUnmap(mappings, 4097);
            long page = mappings.map(1, "page");
            sim.heap().fill(page, 4096, 1);
            mapAndUnmap(mappings, 1);
            mappings.unmap(page, 1);
            mapAndUnmap(mappings, 4096);
        });

        assertThat(mapped).containsExactly(false, false, true);
    }

    @Test
    void theFaultStrikesOneCallAndFailingMallocDoesNot() {
        run(sim -> {
            Mappings mappings = new Mappings(sim);
            sim.forceFault(Heap.ALLOCATION_FAILS);
            mapAndUnmap(mappings, 1);
            sim.forceFault(Mappings.MMAP_FAILS);
            mapAndUnmap(mappings, 1);
            mapAndUnmap(mappings, 1);
        });

        assertThat(mapped).containsExactly(true, false, true);
    }

    private void mapAndUnmap(Mappings mappings, long bytes) {
        long address = mappings.map(bytes, "mapping");
        mapped.add(address != Mappings.MAP_FAILED);
        if (address != Mappings.MAP_FAILED) {
            mappings.unmap(address, bytes);
        }
    }

    private void run(Program program) {
        Program afresh = sim -> {
            mapped.clear();
            program.run(sim);
        };
        assertThat(new Simulator(afresh, Options.defaults()).run(1).findings()).isEmpty();
    }
}
