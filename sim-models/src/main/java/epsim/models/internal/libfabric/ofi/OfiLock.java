package epsim.models.internal.libfabric.ofi;

/** A lock embedded in a struct. The kinds differ in the frames that they leave on a stack. */
public interface OfiLock {
    void lock();

    void unlock();

    void destroy();
}
