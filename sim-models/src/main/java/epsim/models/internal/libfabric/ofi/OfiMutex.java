package epsim.models.internal.libfabric.ofi;

import epsim.core.Mutex;
import epsim.core.Sim;

/** {@code ofi_mutex_t}. In a release build its calls are macros over pthreads, so they are no frames. */
public final class OfiMutex implements OfiLock {
    private final Mutex base;

    public OfiMutex(Sim sim, String name, long address) {
        base = sim.mutex(name, address);
    }

    @Override
    public void lock() {
        base.lock();
    }

    @Override
    public void unlock() {
        base.unlock();
    }

    @Override
    public void destroy() {
        base.destroy();
    }
}
