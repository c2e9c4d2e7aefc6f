package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Heap;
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
    static final Field IBV_MR = MR.field("ibv_mr");
    private static final Field CACHED_LKEY = MR.field("lkey");
    static final Field IFACE = MR.field("iface");
    static final long SIZE = MR.size();

    private static final Struct VERBS_MR = Struct.named("ibv_mr");
    private static final Field LKEY = VERBS_MR.field("lkey");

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
        set(IBV_MR, heap.calloc(VERBS_MR.size(), "ibv_mr"));
        heap.write(get(IBV_MR), LKEY, key);
        set(CACHED_LKEY, key);
        domain.countRegistrations(1);
    }

    @Upstream("efa_mr_regattr")
    static <T extends Fid> Opened<T> regattr(EfaDomain domain, String name, long buffer, long length, Class<T> as) {
        long address = domain.allocRegion(name);
        if (address == 0) {
            return Opened.failed(Errno.ENOMEM);
        }
        domain.mrRegImpl();
        EfaMr region = new EfaMr(domain, address, buffer, length);
        domain.lock().lock();
        int result = domain.mrMap().insert(region.key, address);
        if (result == 0) {
            if (region.holdsDomain()) {
                domain.hold();
            }
            domain.regions.add(region);
        }
        domain.lock().unlock();
        if (result != 0) {
            region.deregImpl();
            domain.freeRegion(address);
            return Opened.failed(Errno.of(result));
        }
        return Opened.ok(as.cast(region));
    }

    /** Upstream's regions take no reference on their domain, so it can be closed under them. */
    private boolean holdsDomain() {
        return domain.efa.has(EfaFix.BUSY_CLOSE_CHANGES_NOTHING);
    }

    /** The key that a request takes from the region at this address, which may have been closed. */
    static long lkey(Efa efa, long region) {
        Heap heap = efa.heap;
        return efa.has(EfaFix.POSTS_USE_CACHED_LKEY)
                ? heap.read(region, CACHED_LKEY)
                : heap.read(heap.read(region, IBV_MR), LKEY);
    }

    @Override
    public long key() {
        return key;
    }

    /** A part of the region, as a request names it. */
    public Segment segment(long start, long bytes) {
        return new Segment(start, bytes, lkey(domain.efa, address()));
    }

    boolean holds(long address) {
        return address == buffer || (address > buffer && address < buffer + length);
    }

    @Upstream("efa_mr_dereg_impl")
    private void deregImpl() {
        domain.efa.adapter.keys().deregister(key);
        heap.free(get(IBV_MR));
        domain.countRegistrations(-1);
        set(IBV_MR, 0);
    }

    @Override
    public int close() {
        return domain instanceof RdmDomain && domain.efa.has(EfaFix.RDM_HAS_OWN_REGIONS) ? rdmMrClose() : mrClose();
    }

    @Upstream(value = "efa_rdm_mr_close", file = "prov/efa/src/rdm/efa_rdm_mr.c")
    private int rdmMrClose() {
        return deregisterAndFree();
    }

    @Upstream("efa_mr_close")
    private int mrClose() {
        return deregisterAndFree();
    }

    private int deregisterAndFree() {
        domain.lock().lock();
        domain.mrMap().remove(key);
        domain.regions.removeIf(this::equals);
        domain.lock().unlock();
        deregImpl();
        domain.freeRegion(address());
        if (holdsDomain()) {
            domain.release();
        }
        return 0;
    }
}
