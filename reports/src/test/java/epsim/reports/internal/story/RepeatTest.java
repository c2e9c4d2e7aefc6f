package epsim.reports.internal.story;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Frame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RepeatTest {
    @Test
    void foldsADeepCycleBetweenItsEnds() {
        List<Frame> cycle = frames("free", "trace", "get_tls", "update_tls", "resize");
        List<Frame> stack = new ArrayList<>(frames("overflow"));
        Collections.nCopies(20_000, cycle).forEach(stack::addAll);
        stack.addAll(frames("free", "main"));

        assertThat(Repeat.inStack(stack))
                .containsExactly(
                        new Repeat<>(0, frames("overflow"), 1),
                        new Repeat<>(1, cycle, 20_000),
                        new Repeat<>(100_001, frames("free"), 1),
                        new Repeat<>(100_002, frames("main"), 1));
    }

    @Test
    void prefersTheWholeCycleToARepeatInsideIt() {
        List<Frame> cycle = frames("a", "a", "a", "b");
        List<Frame> stack =
                Collections.nCopies(4, cycle).stream().flatMap(List::stream).toList();
        assertThat(Repeat.inStack(stack)).containsExactly(new Repeat<>(0, cycle, 4));
    }

    @Test
    void leavesShallowRecursionAlone() {
        assertThat(Repeat.inStack(frames("a", "b", "a", "b", "main")))
                .hasSize(5)
                .allMatch(part -> part.times() == 1);
    }

    @Property(tries = 200, seed = "1")
    void unfoldsToTheSameSequence(@ForAll List<@IntRange(max = 2) Integer> sequence) {
        List<Integer> unfolded = new ArrayList<>();
        for (Repeat<Integer> repeat : Repeat.in(sequence, item -> item, 2)) {
            assertThat(repeat.start()).isEqualTo(unfolded.size());
            Collections.nCopies(repeat.times(), repeat.items()).forEach(unfolded::addAll);
        }
        assertThat(unfolded).isEqualTo(sequence);
    }

    private static List<Frame> frames(String... functions) {
        return Arrays.stream(functions)
                .map(function -> new Frame(function, "wrapper.c"))
                .toList();
    }
}
