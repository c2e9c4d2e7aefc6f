package epsim.bench.internal;

import static com.google.common.base.Preconditions.checkState;
import static epsim.bench.internal.Increments.EACH;
import static epsim.bench.internal.Increments.THREADS;

import epsim.core.Options;
import epsim.core.internal.fiber.Fibers;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * The floor under {@link Increments}: three continuations that pass the processor round a given number of times, with
 * no scheduler, no random numbers and no tracking. It shares only the engine's handles to the JDK's continuations.
 */
@State(Scope.Thread)
public class BareLoop {
    @Param("30")
    public int switches;

    private final Fibers fibers = Fibers.of(Options.Threads.FASTEST);
    private final Fibers.Fiber[] threads = new Fibers.Fiber[THREADS];
    private int counter;

    @Benchmark
    public int run() {
        counter = 0;
        for (int i = 0; i < THREADS; i++) {
            int thread = i;
            threads[i] = fibers.create(() -> takeTurns(thread));
        }
        fibers.enter(threads[0]);
        checkState(counter == THREADS * EACH);
        return counter;
    }

    /** The run has the turns 0 to {@code switches}, and every third is this thread's. */
    private Fibers.@Nullable Fiber takeTurns(int thread) {
        Fibers.Fiber next = threads[(thread + 1) % THREADS];
        int turns = (switches - thread) / THREADS + 1;
        for (int turn = 1; turn < turns; turn++) {
            counter += EACH / turns;
            fibers.transfer(threads[thread], next);
        }
        counter += EACH / turns + EACH % turns;
        return thread == switches % THREADS ? null : next;
    }
}
