package epsim.core;

import java.time.Duration;

/** A condition variable. It has no spurious wake-ups, so a missing loop around {@link #await} may go unnoticed. */
public interface Condition {
    void await(Mutex mutex);

    /** Returns false if the time ran out. */
    boolean await(Mutex mutex, Duration timeout);

    /** Wakes one waiter, chosen by the scheduler. */
    void signal();

    void broadcast();
}
