package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fid;
import epsim.models.fabric.MemoryRegion;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.efa.device.Segment;

/** {@code efa_mr}: an application's region, which is registered with the device. */
@Upstream(file = "prov/efa/src/efa_mr.c")
public final class EfaMr extends Pointer implements MemoryRegion {
    private static final Struct MR = Struct.named("efa_mr");
    private static final Field IBV_MR = MR.field("ibv_mr");

    private final EfaDomain domain;
    private final long buffer;
    private final long length;
    private final long key;

    private EfaMr(EfaDomain domain, long address, long buffer, long length) {
        super(domain.efa.heap, address);
        this.domain = domain;
        this.buffer = buffer;
        this.length = length;
        key = domain.efa.adapter.keys().register();
        set(IBV_MR, key);
    }

    @Upstream("efa_mr_regattr")
    static <T extends Fid> Opened<T> regattr(EfaDomain domain, String name, long buffer, long length, Class<T> as) {
        long address = domain.efa.heap.tryCalloc(MR.size(), name, "efa_mr_regattr");
        if (address == 0) {
            return Opened.failed(Errno.ENOMEM);
        }
        domain.mrRegImpl();
        EfaMr region = new EfaMr(domain, address, buffer, length);
        domain.lock().lock();
        domain.hold();
        domain.regions.add(region);
        domain.lock().unlock();
        return Opened.ok(as.cast(region));
    }

    @Override
    public long key() {
        return key;
    }

    /** A part of the region, as a request names it. */
    public Segment segment(long start, long bytes) {
        return new Segment(start, bytes, get(IBV_MR));
    }

    boolean holds(long address) {
        return address == buffer || (address > buffer && address < buffer + length);
    }

    @Override
    @Upstream("efa_mr_close")
    public int close() {
        domain.efa.adapter.keys().deregister(get(IBV_MR));
        domain.lock().lock();
        domain.regions.removeIf(this::equals);
        domain.lock().unlock();
        domain.release();
        heap.free(address());
        return 0;
    }
}
