package epsim.models.internal.libfabric.ofi;

import epsim.core.Field;
import epsim.core.Mutex;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import org.jspecify.annotations.Nullable;

/** {@code ofi_genlock}: a lock whose kind, perhaps none at all, is chosen when it is made. */
@Upstream(file = "include/ofi_lock.h")
public final class Genlock extends Pointer implements OfiLock {
    private static final Field LOCK_TYPE = Struct.named("ofi_genlock").field("lock_type", 4);

    /** {@code OFI_LOCK_*}. A release build treats {@code OFI_LOCK_NONE} as it does {@code NOOP}. */
    public enum Type {
        MUTEX,
        SPINLOCK,
        NOOP
    }

    private final @Nullable Mutex base;

    /** {@code ofi_genlock_init}, on the field of 8 bytes or more at {@code address}. */
    public Genlock(Sim sim, String name, long address, Type type) {
        super(sim.heap(), address);
        base = switch (type) {
            case MUTEX -> sim.mutex(name, address);
            case SPINLOCK -> sim.spinlock(name, address);
            case NOOP -> null;
        };
    }

    @Override
    @Upstream("ofi_genlock_lock")
    public void lock() {
        if (base == null) {
            get(LOCK_TYPE);
        } else {
            base.lock();
        }
    }

    @Override
    @Upstream("ofi_genlock_unlock")
    public void unlock() {
        if (base == null) {
            get(LOCK_TYPE);
        } else {
            base.unlock();
        }
    }

    @Override
    @Upstream(value = "ofi_genlock_destroy", file = "src/common.c")
    public void destroy() {
        if (base == null) {
            get(LOCK_TYPE);
        } else {
            base.destroy();
        }
    }
}
