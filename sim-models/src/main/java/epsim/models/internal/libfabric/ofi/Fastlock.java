package epsim.models.internal.libfabric.ofi;

import epsim.core.Mutex;
import epsim.core.Sim;
import epsim.core.Upstream;

/** {@code fastlock_t}, the spinlock that libfabric used for nearly everything before 1.15. */
@Upstream(file = "include/ofi_lock.h")
public final class Fastlock implements OfiLock {
    private final Mutex base;

    public Fastlock(Sim sim, String name, long address) {
        base = sim.spinlock(name, address);
    }

    @Override
    @Upstream("fastlock_acquire")
    public void lock() {
        base.lock();
    }

    @Override
    @Upstream("fastlock_release")
    public void unlock() {
        base.unlock();
    }

    @Override
    @Upstream("fastlock_destroy")
    public void destroy() {
        base.destroy();
    }
}
