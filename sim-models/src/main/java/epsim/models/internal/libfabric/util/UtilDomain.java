package epsim.models.internal.libfabric.util;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.ofi.OfiLock;
import java.util.jar.Attributes;

/** {@code util_domain}. */
@Upstream(file = "prov/util/src/util_domain.c")
public abstract class UtilDomain extends UtilObject implements Domain {
    private static final Struct DOMAIN = UtilObject.extend("util_domain");
    private static final Field LOCK = DOMAIN.field("lock");
    private static final Field MR_MAP = DOMAIN.field("mr_map", MrMap.SIZE);

    private final UtilVersion version;
    private final Attributes attributes;
    private final Genlock.Type lockType;
    private final OfiLock lock;

    /**
     * {@code ofi_domain_init}. The CQs' entry locks are of {@code lockType} too, unless threading makes them no-ops.
     */
    protected UtilDomain(
            Sim sim, long address, String name, Attributes attributes, UtilVersion version, Genlock.Type lockType) {
        super(sim, address, name);
        this.version = version;
        this.attributes = attributes;
        this.lockType = lockType;
        lock = version.optionalLock(UtilFix.UTIL_MUTEXES, sim, name + ".lock", at(LOCK), lockType);
    }

    /** Begins the layout of a provider's domain. */
    public static Struct extend(String name) {
        return after(name, "util_domain", DOMAIN.size());
    }

    public final Sim sim() {
        return sim;
    }

    public final UtilVersion version() {
        return version;
    }

    public final Attributes attributes() {
        return attributes;
    }

    public final OfiLock lock() {
        return lock;
    }

    public final MrMap mrMap() {
        return new MrMap(sim, at(MR_MAP));
    }

    /** Returns 0, or {@code -FI_EINVAL} if no open region has this key. */
    @Upstream(value = "ofi_mr_verify", file = "prov/util/src/util_mr_map.c")
    public final int mrVerify(long key) {
        return lock.around(() -> mrMap().verify(key));
    }

    /** {@code ofi_progress_lock_type}: no lock only if the application serializes control and data calls alike. */
    final Genlock.Type progressLockType() {
        return version.has(UtilFix.UTIL_UNIFIED_PROGRESS)
                        && serializesQueues()
                        && attributes.progress() == Progress.CONTROL_UNIFIED
                ? Genlock.Type.NOOP
                : Genlock.Type.MUTEX;
    }

    final Genlock.Type cqLockType() {
        return serializesQueues() ? Genlock.Type.NOOP : lockType;
    }

    final boolean serializesQueues() {
        return attributes.threading() == Threading.DOMAIN || attributes.threading() == Threading.COMPLETION;
    }

    /** Returns {@code -FI_EBUSY} while the domain has objects. */
    @CanIgnoreReturnValue
    @Upstream("ofi_domain_close")
    protected final int ofiDomainClose() {
        if (isHeld()) {
            return Errno.EBUSY.result();
        }
        lock.destroy();
        return 0;
    }
}
