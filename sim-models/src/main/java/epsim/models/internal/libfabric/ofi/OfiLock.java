package epsim.models.internal.libfabric.ofi;

import java.util.function.IntSupplier;

/** A lock embedded in a struct. The kinds differ in the frames that they leave on a stack. */
public interface OfiLock {
    /** Stands in where the C code has no lock to take. */
    OfiLock NONE = new OfiLock() {
        @Override
        public void lock() {}

        @Override
        public void unlock() {}

        @Override
        public void destroy() {}
    };

    void lock();

    void unlock();

    void destroy();

    /** For a C function whose whole body lies between one lock and one unlock. */
    default int around(IntSupplier body) {
        lock();
        int result = body.getAsInt();
        unlock();
        return result;
    }
}
