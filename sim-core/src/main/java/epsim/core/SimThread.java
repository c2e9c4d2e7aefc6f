package epsim.core;

/** A simulated thread. */
public interface SimThread {
    String name();

    /** Blocks until the thread has ended. */
    void join();

    /** A tracked read, so a loop may wait on it. */
    boolean hasEnded();
}
