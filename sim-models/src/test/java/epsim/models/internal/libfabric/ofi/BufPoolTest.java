package epsim.models.internal.libfabric.ofi;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Field;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.Sim;
import epsim.core.Simulator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BufPoolTest {
    private static final BufPool.Attributes EFA_OPS = new BufPool.Attributes(840, 64, 0, 12_288);

    private static Outcome run(Program program) {
        return new Simulator(program, Options.defaults().withMemory(Options.Memory.ASAN)).explain(1);
    }

    private static BufPool pool(Sim sim, BufPool.Attributes attributes) {
        return requireNonNull(BufPool.create(sim, "pool", attributes));
    }

    @Test
    void aWriteToADestroyedPoolHasUpstreamsOffsetsAndFrames() {
        Finding finding = run(sim -> {
                    BufPool pool = pool(sim, EFA_OPS);
                    long slot = pool.alloc();
                    pool.destroy();
                    sim.heap().write(slot, new Field("op", "entry.prev", 592, 8), 1);
                })
                .findings()
                .get(0);

        // 840 bytes and a header of 32, aligned to 64, make 896; a region has 12,288 of those and one of padding.
        assertThat(finding.message()).contains("1488 bytes inside of 11010944-byte region");
        assertThat(finding.allocatedAt().orElseThrow().stack())
                .extracting(Frame::function)
                .containsExactly("ofi_memalign", "ofi_bufpool_region_alloc", "ofi_bufpool_grow", "ofi_buf_alloc");
        assertThat(finding.freedAt().orElseThrow().stack())
                .extracting(Frame::function)
                .containsExactly("ofi_freealign", "ofi_bufpool_region_free", "ofi_bufpool_destroy");
    }

    @Test
    void aPoolThatIsDestroyedWhileItGrowsGivesAFindingAndNoException() {
        Simulator simulator = new Simulator(
                sim -> {
                    BufPool pool = pool(sim, EFA_OPS);
                    sim.spawn("sender", () -> sim.check(pool.alloc() != 0, "there is a slot"));
                    sim.spawn("closer", pool::destroy);
                },
                Options.defaults().withSwitching(Options.Switching.ACCESSES));

        assertThat(LongStream.rangeClosed(1, 3_000).mapToObj(simulator::run))
                .flatExtracting(Outcome::findings)
                .extracting(Finding::kind)
                .contains(Finding.Kind.USE_AFTER_FREE);
    }

    @Test
    void takingOneIndexLeavesTheLowerOnesFreeAndInOrder() {
        List<Integer> indexes = new ArrayList<>();
        run(sim -> {
            indexes.clear();
            BufPool pool = pool(sim, new BufPool.Attributes(8, 16, 4, 2));
            for (long slot = pool.allocAt(2); slot != 0; slot = pool.alloc()) {
                indexes.add(pool.indexOf(slot));
            }
            pool.destroy();
        });

        assertThat(indexes).containsExactly(2, 0, 1, 3);
    }

    @Test
    void aTrackedPoolMustBeEmptyWhenItIsDestroyed() {
        Outcome outcome = run(sim -> {
            BufPool pool = pool(sim, new BufPool.Attributes(8, 16, 4, 2).track());
            assertThat(pool.alloc()).isNotZero();
            pool.destroy();
        });

        assertThat(outcome.findings())
                .singleElement()
                .matches(leak -> leak.message().contains("pool[0]"));
    }

    @Test
    void growsUpToItsLimitAndFreesEveryRegion() {
        List<Integer> indexes = new ArrayList<>();
        Outcome outcome = run(sim -> {
            indexes.clear();
            BufPool pool = pool(sim, new BufPool.Attributes(8, 16, 4, 2));
            for (long slot = pool.alloc(); slot != 0; slot = pool.alloc()) {
                indexes.add(pool.indexOf(slot));
            }
            pool.destroy();
        });

        assertThat(indexes).containsExactly(0, 1, 2, 3);
        assertThat(outcome.findings()).isEmpty();
    }
}
