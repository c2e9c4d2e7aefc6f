package epsim.bench.internal;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import epsim.core.Atomic;
import epsim.core.Options;
import epsim.core.Options.Strategy;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.SimThread;
import epsim.core.Simulator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Three simulated threads that each increment one atomic counter thirty times. */
@State(Scope.Thread)
public class Increments {
    static final int THREADS = 3;
    static final int EACH = 30;

    private static final List<String> NAMES = List.of("a", "b", "c");

    @Param("MIX")
    public Strategy strategy = Strategy.MIX;

    private @Nullable Simulator simulator;
    private long seed;

    @Setup
    public void setUp() {
        simulator = simulator(strategy, thread -> {});
    }

    @Benchmark
    public Outcome run() {
        Outcome outcome = requireNonNull(simulator).run(seed++);
        checkState(outcome.isClean());
        return outcome;
    }

    /** How often, in a mean run, the next increment is another thread's. Switches to and from main are not counted. */
    static int meanSwitches(Strategy strategy, int runs) {
        List<Integer> order = new ArrayList<>();
        Simulator simulator = simulator(strategy, order::add);
        long switches = 0;
        for (int seed = 0; seed < runs; seed++) {
            simulator.run(seed);
            // The simulator's first call also makes some runs of its own, which come before the seed's.
            for (int i = order.size() - THREADS * EACH + 1; i < order.size(); i++) {
                switches += order.get(i).equals(order.get(i - 1)) ? 0 : 1;
            }
            order.clear();
        }
        return (int) (switches / runs);
    }

    private static Simulator simulator(Strategy strategy, IntConsumer incremented) {
        Program program = sim -> {
            Atomic counter = sim.atomic("counter", 0);
            SimThread[] threads = new SimThread[THREADS];
            for (int i = 0; i < THREADS; i++) {
                int thread = i;
                threads[i] = sim.spawn(NAMES.get(i), () -> {
                    for (int step = 0; step < EACH; step++) {
                        counter.addAndGet(1);
                        incremented.accept(thread);
                    }
                });
            }
            for (SimThread thread : threads) {
                thread.join();
            }
            sim.check(counter.get() == THREADS * EACH, "no increment is lost");
        };
        return new Simulator(program, Options.defaults().withStrategy(strategy));
    }
}
