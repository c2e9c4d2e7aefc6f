package epsim.models.internal.libfabric.util;

import epsim.core.Sim;
import epsim.models.internal.libfabric.ofi.Fastlock;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.ofi.OfiMutex;

/**
 * What the util code of a build does.
 *
 * @param cqInitFreesOnce a failed {@code ofi_cq_init} leaves the ring to {@code ofi_cq_cleanup}
 * @param destroysLocksLast {@code ofi_endpoint_close} destroys the endpoint's lock after it has left its CQs
 * @param alwaysProgresses a CQ read drives progress even if entries are waiting
 * @param closeRemovesEvents {@code ofi_endpoint_close} takes the endpoint's events out of its EQ
 */
public record UtilVersion(
        Locks locks,
        boolean cqInitFreesOnce,
        boolean destroysLocksLast,
        boolean alwaysProgresses,
        boolean closeRemovesEvents) {

    /** 2.1.0 and later. */
    public static final UtilVersion CURRENT = new UtilVersion(Locks.GENLOCK, true, true, true, true);

    /** What the locks of the util structs are made of. */
    public enum Locks {
        FASTLOCK,
        MUTEX,
        GENLOCK
    }

    /** A lock that is real at every threading level. */
    public OfiLock plainLock(Sim sim, String name, long address) {
        return locks == Locks.FASTLOCK ? new Fastlock(sim, name, address) : new OfiMutex(sim, name, address);
    }

    /** A lock that every release drops if {@code type} is the no-op. */
    OfiLock optionalLock(Sim sim, String name, long address, Genlock.Type type) {
        return locks == Locks.GENLOCK || type == Genlock.Type.NOOP
                ? new Genlock(sim, name, address, type)
                : plainLock(sim, name, address);
    }

    /** A lock that was always real until it became a genlock. */
    OfiLock lateOptionalLock(Sim sim, String name, long address, Genlock.Type type) {
        return locks == Locks.GENLOCK ? new Genlock(sim, name, address, type) : plainLock(sim, name, address);
    }
}
