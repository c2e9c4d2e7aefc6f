package epsim.core.internal.state;

import java.util.Arrays;

/** For each thread, the latest of its epochs that is known to have happened before. Unused without race detection. */
public final class VectorClock {
    private static final int[] NONE = {};

    private int[] epochs = NONE;

    public int get(int thread) {
        return thread < epochs.length ? epochs[thread] : 0;
    }

    public void advance(int thread) {
        grow(thread + 1);
        epochs[thread]++;
    }

    public void join(VectorClock other) {
        grow(other.epochs.length);
        for (int i = 0; i < other.epochs.length; i++) {
            epochs[i] = Math.max(epochs[i], other.epochs[i]);
        }
    }

    private void grow(int length) {
        if (epochs.length < length) {
            epochs = Arrays.copyOf(epochs, length);
        }
    }
}
