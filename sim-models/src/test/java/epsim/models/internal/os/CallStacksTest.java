package epsim.models.internal.os;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.Sim;
import epsim.core.Simulator;
import epsim.core.Upstream;
import org.junit.jupiter.api.Test;

final class CallStacksTest {
    private static final int FRAME = 100;

    @Test
    void framesThatFitAreNoFindingHoweverOftenAndInHoweverManyThreads() {
        Outcome outcome = run(sim -> {
            CallStacks stacks = new CallStacks(sim, 10 * FRAME);
            for (int thread = 0; thread < 3; thread++) {
                sim.spawn("thread " + thread, () -> {
                    recurse(sim, stacks, 10);
                    recurse(sim, stacks, 10);
                });
            }
        });

        assertThat(outcome.isClean()).isTrue();
    }

    @Test
    void oneFrameMoreOverflows() {
        Outcome outcome = run(sim -> recurse(sim, new CallStacks(sim, 10 * FRAME), Integer.MAX_VALUE));

        assertThat(outcome.findings()).extracting(Finding::kind).containsExactly(Finding.Kind.STACK_OVERFLOW);
        assertThat(outcome.findings().get(0).stack()).hasSize(11);
    }

    @Upstream("recurse")
    private static void recurse(Sim sim, CallStacks stacks, int depth) {
        stacks.enter(FRAME);
        sim.preempt();
        if (depth > 1) {
            recurse(sim, stacks, depth - 1);
        }
        stacks.leave(FRAME);
    }

    private static Outcome run(Program program) {
        return new Simulator(program, Options.defaults()).run(1);
    }
}
