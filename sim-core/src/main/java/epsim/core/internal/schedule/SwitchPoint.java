package epsim.core.internal.schedule;

/** A kind of place at which a thread may lose the processor. */
public enum SwitchPoint {
    /** Before an API call, and wherever a thread blocks. */
    CALL,
    /** Before taking a lock, an atomic operation or a look at a device, and after releasing a lock. */
    SYNC,
    /** Before an access to the heap, and before releasing a lock. */
    ACCESS
}
