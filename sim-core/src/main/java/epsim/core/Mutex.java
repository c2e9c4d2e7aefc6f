package epsim.core;

/** A lock that is not recursive: taking it twice is a deadlock, and releasing one that is not held is a finding. */
public interface Mutex {
    void lock();

    boolean tryLock();

    void unlock();

    /** Any later use is a use after free, and so is a use by a thread that holds or awaits it now. */
    void destroy();
}
