package epsim.explore.internal.sweep;

import epsim.core.internal.Runner;

/** A worker that keeps one runner, and so its memory, for all its pieces. */
abstract class RunnerWorker implements Worker {
    final Runner runner;

    RunnerWorker(Runner runner) {
        this.runner = runner;
    }

    @Override
    public final long heartbeat() {
        return runner.heartbeat();
    }
}
