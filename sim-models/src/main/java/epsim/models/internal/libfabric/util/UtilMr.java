package epsim.models.internal.libfabric.util;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fid;
import epsim.models.fabric.Opened;

/** {@code ofi_mr}: a registration that does nothing but hold its domain open. */
@Upstream(file = "prov/util/src/util_mr_map.c")
public final class UtilMr extends Pointer implements Fid {
    private static final Struct MR = Struct.named("ofi_mr");
    private static final Field KEY = MR.field("key");

    private final UtilDomain domain;

    private UtilMr(UtilDomain domain, long address) {
        super(domain.sim().heap(), address);
        this.domain = domain;
    }

    @Upstream("ofi_mr_regattr")
    public static Opened<Fid> register(UtilDomain domain, String name) {
        long address = domain.sim().heap().tryCalloc(MR.size(), name, "ofi_mr_regattr");
        if (address == 0) {
            return Opened.failed(Errno.ENOMEM);
        }
        domain.lock().lock();
        domain.hold();
        domain.lock().unlock();
        return Opened.ok(new UtilMr(domain, address));
    }

    @Override
    @Upstream("ofi_mr_close")
    public int close() {
        domain.lock().lock();
        get(KEY);
        domain.lock().unlock();
        domain.release();
        heap.free(address());
        return 0;
    }
}
