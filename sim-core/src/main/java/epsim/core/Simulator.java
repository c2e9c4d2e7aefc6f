package epsim.core;

import epsim.core.internal.Runner;

/**
 * Runs a program under seeds. A run is a pure function of the program, the options and the seed. A simulator belongs to
 * one Java thread, and reuses its memory from run to run.
 */
public final class Simulator {
    private final Runner runner;

    public Simulator(Program program, Options options) {
        runner = new Runner(program, options);
    }

    /**
     * Makes one run.
     *
     * @throws ModelException if the program throws
     */
    public Outcome run(long seed) {
        return runner.run(seed);
    }

    /** Makes the same run as {@link #run}, more slowly, and fills in the names and stacks that explain it. */
    public Outcome explain(long seed) {
        return runner.trace(seed).outcome();
    }
}
