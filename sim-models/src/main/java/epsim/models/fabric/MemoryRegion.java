package epsim.models.fabric;

/** {@code fid_mr}. */
public interface MemoryRegion extends Fid {
    /** {@code fi_mr_key}. */
    long key();

    /** {@code fi_mr_bind}. Needs {@link Fabric.Feature#BOUND_REGIONS}. */
    default int bind(Endpoint endpoint) {
        return Errno.ENOSYS.result();
    }

    /** {@code fi_mr_enable}, after {@link #bind}. */
    default int enable() {
        return Errno.ENOSYS.result();
    }
}
