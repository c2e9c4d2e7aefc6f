package epsim.core;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/**
 * A tracked integer outside the heap, for devices, peers and monitors. It is no place to switch threads, it does not
 * order them, and the race detector ignores it.
 */
public interface Cell {
    long get();

    void set(long value);

    /** Returns the new value. */
    @CanIgnoreReturnValue
    default long add(long delta) {
        long sum = get() + delta;
        set(sum);
        return sum;
    }
}
