package epsim.models.internal.libfabric.util;

import epsim.core.Sim;
import epsim.models.Build;
import epsim.models.internal.libfabric.ofi.Fastlock;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.ofi.OfiMutex;
import java.util.Set;

/** The switches of {@code prov/util} that a build has on, and the kinds of lock that follow from them. */
public record UtilVersion(Set<UtilFix> fixes) {
    public static UtilVersion of(Build build) {
        return new UtilVersion(UtilFix.SWITCHES.in(build));
    }

    public boolean has(UtilFix fix) {
        return fixes.contains(fix);
    }

    /** A lock that is real at every threading level. */
    public OfiLock plainLock(Sim sim, String name, long address) {
        return has(UtilFix.UTIL_MUTEXES) || has(UtilFix.UTIL_GENLOCKS)
                ? new OfiMutex(sim, name, address)
                : new Fastlock(sim, name, address);
    }

    /** A lock that every release drops if {@code type} is the no-op. It is a genlock from {@code genlock} on. */
    OfiLock optionalLock(UtilFix genlock, Sim sim, String name, long address, Genlock.Type type) {
        return has(genlock) || type == Genlock.Type.NOOP
                ? new Genlock(sim, name, address, type)
                : plainLock(sim, name, address);
    }

    /** A lock that was always real until {@code genlock} made it one of {@code type}. */
    OfiLock lateOptionalLock(UtilFix genlock, Sim sim, String name, long address, Genlock.Type type) {
        return has(genlock) ? new Genlock(sim, name, address, type) : plainLock(sim, name, address);
    }
}
