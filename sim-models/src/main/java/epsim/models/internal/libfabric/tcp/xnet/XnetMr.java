package epsim.models.internal.libfabric.tcp.xnet;

import epsim.models.fabric.Fid;
import epsim.models.fabric.MemoryRegion;
import epsim.models.internal.libfabric.util.UtilMr;

/** An {@code ofi_mr} whose close xnet has replaced. */
record XnetMr(UtilMr region, Fid closer) implements MemoryRegion {
    @Override
    public long key() {
        return region.key();
    }

    @Override
    public int close() {
        return closer.close();
    }
}
