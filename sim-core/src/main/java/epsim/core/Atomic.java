package epsim.core;

import com.google.errorprone.annotations.CanIgnoreReturnValue;

/** A sequentially consistent atomic integer. Threads may switch before each operation, and it orders them. */
public interface Atomic {
    long get();

    void set(long value);

    @CanIgnoreReturnValue
    long addAndGet(long delta);

    boolean compareAndSet(long expected, long value);
}
