package epsim.models.internal.libfabric.util;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Field;
import epsim.core.Options;
import epsim.core.Program;
import epsim.core.Simulator;
import epsim.core.Struct;
import epsim.models.fabric.Completion;
import epsim.models.fabric.Errno;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class CompletionRingTest {
    @Test
    void keepsTheOrderOfEntriesErrorsAndOverflow() {
        List<Completion> written = LongStream.rangeClosed(1, 18)
                .mapToObj(
                        n -> new Completion(n, n, n % 103 == 0 ? Optional.of(Errno.EIO) : Optional.empty(), n % 2 == 0))
                .toList();
        List<Completion> read = new ArrayList<>();

        Program program = sim -> {
            Struct cq = Struct.named("cq");
            Field cirq = cq.field("cirq");
            Field auxQueue = cq.field("aux_queue", 16);
            long address = sim.heap().global(cq.size(), "cq");
            CompletionRing ring = new CompletionRing(
                    sim, address, cirq, auxQueue, 5, new UtilVersion(Set.of(UtilFix.UTIL_CQ_OVERFLOW_LEAK)));
            sim.heap().write(address, cirq, sim.heap().global(ring.bytes(), "cirq"));
            read.clear();
            written.forEach(ring::add);
            while (!ring.isEmpty()) {
                Completion entry = ring.take(false);
                read.add(entry != null ? entry : ring.take(true));
            }
        };

        assertThat(new Simulator(program, Options.defaults()).run(1).findings()).isEmpty();
        assertThat(read).isEqualTo(written);
    }
}
