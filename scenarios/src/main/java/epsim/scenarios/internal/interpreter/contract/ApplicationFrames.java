package epsim.scenarios.internal.interpreter.contract;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Mutex;
import epsim.core.Sim;
import epsim.core.SimThread;
import epsim.core.Upstream;
import java.util.function.BooleanSupplier;

/** The places where the application itself can fail or get stuck. They are frames, so that its stacks have a name. */
@Upstream(file = Frame.SCENARIO)
public final class ApplicationFrames {
    /** What {@code struct fi_context2} takes. */
    public static final int CONTEXT_BYTES = 64;

    private ApplicationFrames() {}

    /** Ends the run because the application broke {@code rule} of the API's contract. */
    @Upstream("application")
    public static RuntimeException misuse(Sim sim, Rule rule, String breach) {
        return sim.fail(Finding.Kind.MISUSE, rule.explain(breach), "rule " + rule);
    }

    /** Ends the run because the provider broke {@code rule}. */
    @Upstream("application")
    public static RuntimeException brokenPromise(Sim sim, Rule rule, String breach) {
        return sim.fail(Finding.Kind.CONTRACT, rule.explain(breach), "rule " + rule);
    }

    /** {@code detail} is the call and its result, without names. */
    @Upstream("check_result")
    public static RuntimeException unexpectedResult(Sim sim, String message, String detail) {
        return sim.fail(Finding.Kind.ASSERTION, message, detail);
    }

    @Upstream("handle_completion")
    public static <T> T touchContext(Heap heap, long context, Class<T> type) {
        // Only a read, so that two pollers may each handle an entry of one multi-receive buffer without a race.
        heap.readRange(context, CONTEXT_BYTES);
        return heap.attached(context, type);
    }

    @Upstream("application")
    public static long malloc(Heap heap, long size, String name) {
        return heap.malloc(size, name);
    }

    @Upstream("application")
    public static void free(Heap heap, long address) {
        heap.free(address);
    }

    @Upstream("poll_loop")
    public static void lap(Loop loop) {
        loop.lap();
    }

    @Upstream("application")
    public static void await(Sim sim, String what, BooleanSupplier condition) {
        sim.await(what, condition);
    }

    @Upstream("pthread_join")
    public static void join(SimThread thread) {
        thread.join();
    }

    @Upstream("pthread_mutex_lock")
    public static void lock(Mutex mutex) {
        mutex.lock();
    }
}
