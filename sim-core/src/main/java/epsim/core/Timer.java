package epsim.core;

/** A timer on the virtual clock. */
public interface Timer {
    /** A tracked read, so a loop may wait on it. */
    boolean expired();

    void cancel();
}
