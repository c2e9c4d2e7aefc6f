package epsim.explore.internal.sweep;

import epsim.explore.internal.identity.FailureMode;

/** How many runs showed a failure mode, and the lowest of their seeds. */
public record FailureModeCount(FailureMode failureMode, long count, long seed) {
    public FailureModeCount plus(FailureModeCount other) {
        return new FailureModeCount(failureMode, count + other.count, Math.min(seed, other.seed));
    }
}
