package epsim.core;

import static epsim.core.Sweeps.ASAN;
import static epsim.core.Sweeps.GLIBC;
import static epsim.core.Sweeps.assertClean;
import static epsim.core.Sweeps.firstFailure;
import static epsim.core.Sweeps.firstFinding;
import static epsim.core.Sweeps.functions;
import static epsim.core.Sweeps.outcomes;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding.Kind;
import java.util.List;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Upstream(file = "thing.c")
class HeapTest {
    private static final Struct THING = Struct.named("thing");
    private static final Field BYTE = THING.field("byte", 1);
    private static final Field INT = THING.field("int", 4);
    private static final Field WORD = THING.field("word");

    @Upstream("thing_open")
    private static long open(Heap heap, long size) {
        return heap.malloc(size, "thing");
    }

    @Upstream("thing_close")
    private static void close(Heap heap, long thing) {
        heap.free(thing);
    }

    @Upstream("thing_use")
    private static void use(Heap heap, long thing) {
        heap.write(thing, WORD, 1);
    }

    private static Program useAfterFree(long size) {
        return sim -> {
            long thing = open(sim.heap(), size);
            close(sim.heap(), thing);
            use(sim.heap(), thing);
        };
    }

    @Test
    void aWordThatWasJustUsedIsCheckedAgain() {
        Program freed = sim -> {
            long thing = open(sim.heap(), 16);
            use(sim.heap(), thing);
            close(sim.heap(), thing);
            use(sim.heap(), thing);
        };
        Program halfInside = sim -> {
            long thing = open(sim.heap(), 12);
            sim.heap().read(thing + 8, BYTE);
            sim.heap().read(thing + 12, BYTE);
        };
        Program intoTheNextWord = sim -> {
            long thing = open(sim.heap(), 8);
            sim.heap().read(thing, BYTE);
            sim.heap().readRange(thing + 4, 8);
        };
        assertThat(firstFinding(freed, ASAN).kind()).isEqualTo(Kind.USE_AFTER_FREE);
        assertThat(firstFinding(halfInside, ASAN).kind()).isEqualTo(Kind.OUT_OF_BOUNDS);
        assertThat(firstFinding(intoTheNextWord, ASAN).kind()).isEqualTo(Kind.OUT_OF_BOUNDS);
    }

    @Test
    void anAddressLeadsToWhatWasAttachedThereLast() {
        assertClean(
                sim -> {
                    Heap heap = sim.heap();
                    long thing = open(heap, 16);
                    heap.attach(thing, "first");
                    heap.attach(thing + 4, "in the same word");
                    assertThat(heap.attached(thing, String.class)).isEqualTo("first");
                    assertThat(heap.attached(thing + 4, String.class)).isEqualTo("in the same word");
                    heap.attach(thing, "second");
                    assertThat(heap.attached(thing, String.class)).isEqualTo("second");
                    close(heap, thing);
                },
                ASAN);
    }

    @Test
    void fieldsOfOneWordKeepApart() {
        assertClean(
                sim -> {
                    Heap heap = sim.heap();
                    long thing = heap.calloc(THING.size(), "thing");
                    heap.write(thing, INT, -2);
                    heap.write(thing, BYTE, 0x1ff);
                    sim.check(heap.read(thing, INT) == -2 && heap.read(thing, BYTE) == 0xff, "fields");
                    heap.fill(thing + 5, 4, 0);
                    sim.check(heap.read(thing, INT) == 0xfe, "partial fill");
                    heap.free(thing);
                },
                Options.defaults());
    }

    @Test
    void aUseAfterFreeHasThreeStacks() {
        Finding finding = firstFinding(useAfterFree(16), ASAN);
        assertThat(finding.kind()).isEqualTo(Kind.USE_AFTER_FREE);
        assertThat(finding.message()).contains("write of 8 bytes", "8 bytes inside of 16-byte region");
        assertThat(finding.stack()).containsExactly(new Frame("thing_use", "thing.c"));
        assertThat(functions(finding.freedAt().orElseThrow().stack())).containsExactly("thing_close");
        assertThat(functions(finding.allocatedAt().orElseThrow().stack())).containsExactly("thing_open");
    }

    @Test
    void aReleaseBuildSurvivesASmallUseAfterFreeButTheDamageIsNoted() {
        Outcome outcome = outcomes(useAfterFree(64), GLIBC, 1).get(0);
        assertThat(outcome.findings()).isEmpty();
        assertThat(outcome.brokenInvariant().orElseThrow().key()).isEqualTo("freed memory touched: thing");
    }

    @Test
    void aFreedLargeBlockIsSometimesUnmapped() {
        assertThat(outcomes(useAfterFree(1 << 20), GLIBC, 50))
                .extracting(outcome ->
                        outcome.findings().stream().map(Finding::kind).toList())
                .containsOnly(List.of(), List.of(Kind.SEGFAULT));
    }

    @Test
    void anOverflowIsPlacedAfterItsBlock() {
        Finding finding = firstFinding(sim -> use(sim.heap(), open(sim.heap(), 24) + 48), ASAN);
        assertThat(finding.kind()).isEqualTo(Kind.OUT_OF_BOUNDS);
        assertThat(finding.message()).contains("32 bytes after 24-byte region");
    }

    @ParameterizedTest
    @EnumSource(names = {"ASAN", "GLIBC"})
    void nullPointersAndDoubleFreesFailInBothModes(Options.Memory memory) {
        Options options = Options.defaults().withMemory(memory);
        Finding nullWrite = firstFinding(sim -> use(sim.heap(), 0), options);
        assertThat(nullWrite.kind()).isEqualTo(Kind.NULL_DEREFERENCE);
        assertThat(nullWrite.message()).contains("0x8");
        Program twice = sim -> {
            long thing = open(sim.heap(), 16);
            close(sim.heap(), thing);
            close(sim.heap(), thing);
        };
        assertThat(firstFinding(twice, options).kind()).isEqualTo(Kind.DOUBLE_FREE);
    }

    @Test
    void aLeakIsKnownByItsAllocationEvenInAnUntracedRun() {
        Finding leak =
                outcomes(sim -> open(sim.heap(), 16), ASAN, 1).get(0).findings().get(0);
        assertThat(leak.kind()).isEqualTo(Kind.LEAK);
        assertThat(functions(leak.stack())).containsExactly("thing_open");
        assertClean(sim -> use(sim.heap(), sim.heap().global(16, "global")), Options.defaults());
    }

    private static Program withPool(BiConsumer<Sim, Pool> body) {
        return sim -> {
            long region = sim.heap().calloc(1 << 24, "region");
            Pool pool = sim.heap().pool("pool", 16);
            pool.addRegion(region, 1 << 20);
            body.accept(sim, pool);
            sim.heap().free(region);
        };
    }

    @Test
    void aReleasedSlotIsTakenNextAndKeepsItsContents() {
        assertClean(
                withPool((sim, pool) -> {
                    long first = pool.take();
                    long second = pool.take();
                    use(sim.heap(), first);
                    pool.release(first);
                    sim.check(pool.indexOf(second) == 1, "index order");
                    sim.check(pool.take() == first && sim.heap().read(first, WORD) == 1, "last in, first out");
                    sim.check(pool.take() == pool.slotAt(2), "then fresh slots");
                }),
                Options.defaults());
    }

    @Test
    void aSlotThatIsNotBackWhenItMustBeIsALeak() {
        Outcome outcome = firstFailure(
                withPool((sim, pool) -> {
                    long first = pool.take();
                    use(sim.heap(), pool.take());
                    pool.release(first);
                    pool.expectAllReleased();
                }),
                ASAN);

        assertThat(outcome.findings()).singleElement().satisfies(leak -> {
            assertThat(leak.kind()).isEqualTo(Kind.LEAK);
            assertThat(leak.message()).contains("pool[1]");
            assertThat(leak.allocatedAt()).isPresent();
        });
    }

    @Test
    void slotsThatAreAllBackAreNoLeak() {
        assertClean(
                withPool((sim, pool) -> {
                    pool.release(pool.take());
                    pool.expectAllReleased();
                }),
                Options.defaults());
    }

    @Test
    void touchingAFreeSlotIsOnlyNotedAndReleasingItIsAFinding() {
        Outcome outcome = firstFailure(
                withPool((sim, pool) -> {
                    long slot = pool.take();
                    pool.release(slot);
                    use(sim.heap(), slot);
                    pool.release(slot);
                }),
                ASAN);
        assertThat(outcome.findings()).extracting(Finding::kind).containsExactly(Kind.DOUBLE_FREE);
        assertThat(outcome.findings().get(0).message()).contains("pool[0]");
    }

    @Test
    void anAllocationFailsOnlyAsOftenAsAllowed() {
        Program program = sim -> {
            sim.allowFault(Heap.ALLOCATION_FAILS, 1);
            int failures = 0;
            for (int i = 0; i < 20; i++) {
                long block = sim.heap().tryMalloc(8, "block", "open");
                failures += block == 0 ? 1 : 0;
                sim.heap().free(block);
            }
            throw sim.exit(failures + " failed");
        };
        assertThat(outcomes(program, ASAN, 100))
                .extracting(outcome -> outcome.exitReason().orElseThrow())
                .containsOnly("0 failed", "1 failed");
    }
}
