package epsim.models.internal.libfabric.rxm;

import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.AddressVector;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fid;
import epsim.models.fabric.MemoryRegion;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.api.CoreProvider.MsgDomain;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.RxmAv;
import epsim.models.internal.libfabric.util.UtilDomain;
import java.util.jar.Attributes;
import org.jspecify.annotations.Nullable;

/** {@code rxm_domain}. */
@Upstream(file = "prov/rxm/src/rxm_domain.c")
final class RxmDomain extends UtilDomain {
    private static final Struct DOMAIN = UtilDomain.extend("rxm_domain");

    private static final BufPool.Attributes ATOMIC_BUFFERS = new BufPool.Attributes(16384, 64, 0, 0);

    final RxmFabric fabric;
    final MsgDomain msgDomain;
    private final BufPool amoBufpool;

    private RxmDomain(
            RxmFabric fabric, long address, String name, Attributes attributes, MsgDomain core, BufPool atomicBuffers) {
        super(fabric.sim(), address, name, attributes, fabric.version().util(), Genlock.Type.MUTEX);
        this.fabric = fabric;
        this.msgDomain = core;
        this.amoBufpool = atomicBuffers;
    }

    @Upstream("rxm_domain_open")
    static @Nullable RxmDomain open(RxmFabric fabric, String name, Attributes asked) {
        // fi_getinfo raises the threading level for the sake of the progress thread.
        Attributes attributes = asked.progress() == Progress.AUTO
                ? new Attributes(Threading.SAFE, Progress.AUTO, asked.resourceManagement(), asked.sourceAddresses())
                : asked;
        Attributes ofCore = new Attributes(attributes.threading(), Progress.MANUAL, true, false);
        return Allocation.create(fabric.sim().heap(), DOMAIN, name, "rxm_domain_open", address -> {
            MsgDomain core = fabric.core().createDomain(name + ".msg_domain", ofCore, Endpoint.Type.MSG);
            if (core == null) {
                return null;
            }
            BufPool atomicBuffers = BufPool.create(fabric.sim(), name + ".amo_bufpool", ATOMIC_BUFFERS);
            if (atomicBuffers == null) {
                core.close();
                return null;
            }
            return new RxmDomain(fabric, address, name, attributes, core, atomicBuffers);
        });
    }

    @Override
    public Opened<CompletionQueue> openCompletionQueue(String name, CompletionQueue.Attributes attributes) {
        return openCompletionQueue(name, attributes, 0);
    }

    @Override
    public Opened<CompletionQueue> openCompletionQueue(String name, CompletionQueue.Attributes attributes, int size) {
        return Allocation.opened(RxmCq.open(this, name, attributes, size));
    }

    @Override
    public Opened<Counter> openCounter(String name, Counter.Attributes attributes) {
        return Allocation.opened(RxmCntr.open(this, name, attributes));
    }

    @Override
    @Upstream("rxm_av_open")
    public Opened<AddressVector> openAddressVector(String name) {
        return Allocation.opened(
                RxmAv.open(this, name, fabric.version().has(RxmFix.RXM_UTIL_SRX) ? this::afterInsert : null));
    }

    /** Upstream does not take {@code ep_list_lock} here. */
    private void afterInsert(RxmAv av) {
        if (fabric.version().has(RxmFix.INSERT_LOCKS_ENDPOINTS)) {
            av.epListLock().lock();
            av.forEachEndpoint(RxmEp.class, ep -> ep.resources.foreachEp());
            av.epListLock().unlock();
        } else {
            av.forEachEndpoint(RxmEp.class, ep -> ep.resources.foreachEp());
        }
    }

    @Override
    public Opened<Endpoint> openEndpoint(String name, Endpoint.Type type) {
        return type == Endpoint.Type.RDM ? Allocation.opened(RxmEp.open(this, name)) : Opened.failed(Errno.ENODATA);
    }

    @Override
    @Upstream("rxm_mr_regattr")
    public Opened<Fid> registerMemory(String name, long buffer, long length) {
        Opened<Fid> opened = msgDomain.registerMemory(name, buffer, length);
        if (!(opened instanceof Opened.Ok<Fid> ok)) {
            return opened;
        }
        hold();
        return Opened.ok(() -> mrClose(ok.object()));
    }

    /** The key is tcp's, and only tcp checks it. */
    @Override
    @Upstream("rxm_mr_regattr")
    public Opened<MemoryRegion> registerTarget(String name, long buffer, long length) {
        Opened<MemoryRegion> opened = msgDomain.registerTarget(name, buffer, length);
        if (!(opened instanceof Opened.Ok<MemoryRegion> ok)) {
            return opened;
        }
        hold();
        return Opened.ok(new Target(this, ok.object(), ok.object().key()));
    }

    private record Target(RxmDomain domain, Fid coreRegion, long key) implements MemoryRegion {
        @Override
        public int close() {
            return domain.mrClose(coreRegion);
        }
    }

    @Upstream("rxm_mr_close")
    private int mrClose(Fid coreRegion) {
        int result = coreRegion.close();
        release();
        return result;
    }

    @Override
    @Upstream("rxm_domain_close")
    public int close() {
        if (fabric.version().has(RxmFix.BUSY_CLOSE_CHANGES_NOTHING) && (isHeld() || msgDomain.isHeld())) {
            return Errno.EBUSY.result();
        }
        amoBufpool.destroy();
        int result = msgDomain.close();
        return result != 0 ? result : Allocation.freeUnlessBusy(heap, address(), ofiDomainClose());
    }
}
