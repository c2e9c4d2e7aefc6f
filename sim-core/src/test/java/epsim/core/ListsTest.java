package epsim.core;

import static epsim.core.Sweeps.ASAN;
import static epsim.core.Sweeps.firstFailure;
import static epsim.core.Sweeps.outcomes;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ListsTest {
    private static final Field HEAD = Struct.named("owner").listNode("items");
    private static final Field ENTRY = Struct.named("item").listNode("entry");

    private record Fixture(Sim sim, Lists lists, long head, long a, long b) {}

    private static Program withTwoItems(Consumer<Fixture> body) {
        return sim -> {
            Heap heap = sim.heap();
            Fixture it =
                    new Fixture(sim, heap.lists(), heap.global(16, "head"), heap.malloc(16, "a"), heap.malloc(16, "b"));
            it.lists().initHead(it.head(), HEAD);
            it.lists().insertTail(it.a(), ENTRY, it.head());
            it.lists().insertTail(it.b(), ENTRY, it.head());
            body.accept(it);
        };
    }

    @Test
    void aHealthyListBreaksNoInvariant() {
        Program program = withTwoItems(it -> {
            List<Long> seen = new ArrayList<>();
            it.lists().walkSafe(it.head(), ENTRY, item -> {
                it.lists().remove(item, ENTRY);
                it.sim().heap().free(item);
                return seen.add(item);
            });
            it.sim().check(seen.equals(List.of(it.a(), it.b())) && it.lists().isEmpty(it.head()), "in order");
        });
        Outcome outcome = outcomes(program, ASAN, 1).get(0);
        assertThat(outcome.findings()).isEmpty();
        assertThat(outcome.brokenInvariant()).isEmpty();
    }

    @Test
    void aSecondUnlinkWritesToAFormerNeighbour() {
        Outcome outcome = firstFailure(
                withTwoItems(it -> {
                    it.lists().remove(it.a(), ENTRY);
                    it.lists().remove(it.b(), ENTRY);
                    it.sim().heap().free(it.b());
                    it.lists().remove(it.a(), ENTRY);
                }),
                ASAN);
        assertThat(outcome.findings().get(0).message()).contains("8 bytes inside of 16-byte region b");
        assertThat(outcome.brokenInvariant().orElseThrow().message()).contains("unlinks a", "items", "not linked");
    }

    @Test
    void freeingALinkedNodeIsBlamedOnceItIsTouched() {
        Outcome outcome = firstFailure(
                withTwoItems(it -> {
                    it.sim().heap().free(it.a());
                    it.lists().walk(it.head(), ENTRY, item -> true);
                }),
                ASAN);
        assertThat(outcome.brokenInvariant().orElseThrow().key()).isEqualTo("linked node freed: item.entry");
    }

    @Test
    void aWalkThatNeverComesBackToTheHeadIsASpin() {
        Outcome outcome = firstFailure(
                withTwoItems(it -> {
                    it.lists().initNode(it.b(), ENTRY);
                    it.lists().walk(it.head(), ENTRY, item -> true);
                }),
                ASAN);
        assertThat(outcome.findings().get(0).kind()).isEqualTo(Finding.Kind.SPIN);
        assertThat(outcome.findings().get(0).message()).contains("b -> b");
    }
}
