package epsim.core;

import static com.google.common.base.Preconditions.checkArgument;

/**
 * How runs are made. Whatever is left open, each seed picks for itself.
 *
 * <p>Instances are immutable; each {@code with} method returns a changed copy.
 */
public final class Options {
    /** How the heap treats a bad access. */
    public enum Memory {
        /** Each seed picks a mode. */
        ANY,
        /** The first access to freed or foreign memory ends the run. */
        ASAN,
        /** What a release build suffers: the run goes on until a SIGSEGV, an abort or a spin. */
        GLIBC
    }

    /** How the next thread or event is picked. */
    public enum Strategy {
        /** Each seed picks one of the others. */
        MIX,
        RANDOM,
        PCT,
        POS
    }

    /** Where a thread that could go on may lose the processor. */
    public enum Switching {
        /** Each seed picks {@link #LOCKS} or {@link #ACCESSES}. */
        ANY,
        /** Between API calls only: calls are atomic unless they block. */
        CALLS,
        /** Also at locks, atomics and looks at a device. */
        LOCKS,
        /** Also before each access to the heap. */
        ACCESSES
    }

    /** How a simulated thread is suspended. Both ways give the same trace for the same seed. */
    public enum Threads {
        /** Continuations where the JVM offers them, else platform threads. */
        FASTEST,
        PLATFORM
    }

    private final Memory memory;
    private final Strategy strategy;
    private final Switching switching;
    private final Threads threads;
    private final boolean races;
    private final int stepLimit;

    private Options(
            Memory memory, Strategy strategy, Switching switching, Threads threads, boolean races, int stepLimit) {
        checkArgument(stepLimit > 0, "the step limit must be positive");
        this.memory = memory;
        this.strategy = strategy;
        this.switching = switching;
        this.threads = threads;
        this.races = races;
        this.stepLimit = stepLimit;
    }

    public static Options defaults() {
        return new Options(Memory.ANY, Strategy.MIX, Switching.ANY, Threads.FASTEST, false, 10_000_000);
    }

    public Options withMemory(Memory memory) {
        return new Options(memory, strategy, switching, threads, races, stepLimit);
    }

    public Options withStrategy(Strategy strategy) {
        return new Options(memory, strategy, switching, threads, races, stepLimit);
    }

    public Options withSwitching(Switching switching) {
        return new Options(memory, strategy, switching, threads, races, stepLimit);
    }

    public Options withThreads(Threads threads) {
        return new Options(memory, strategy, switching, threads, races, stepLimit);
    }

    /** Switches the race detector on or off. It never changes a run's schedule and never ends a run. */
    public Options withRaces(boolean races) {
        return new Options(memory, strategy, switching, threads, races, stepLimit);
    }

    /** After this many switch points and laps a run is given up as inconclusive. */
    public Options withStepLimit(int stepLimit) {
        return new Options(memory, strategy, switching, threads, races, stepLimit);
    }

    public Memory memory() {
        return memory;
    }

    public Strategy strategy() {
        return strategy;
    }

    public Switching switching() {
        return switching;
    }

    public Threads threads() {
        return threads;
    }

    public boolean races() {
        return races;
    }

    public int stepLimit() {
        return stepLimit;
    }
}
