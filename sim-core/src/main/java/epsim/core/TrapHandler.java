package epsim.core;

/** Runs on top of the faulting stack when an access hits unmapped memory. */
@FunctionalInterface
public interface TrapHandler {
    /** If this returns, the run ends with {@code fault}. It may end the run in another way, or fault again. */
    void trap(Finding fault, long address);
}
