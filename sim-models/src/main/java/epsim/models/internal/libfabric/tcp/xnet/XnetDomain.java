package epsim.models.internal.libfabric.tcp.xnet;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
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
import epsim.models.fabric.PassiveEndpoint;
import epsim.models.internal.libfabric.api.CoreProvider.LocalAddress;
import epsim.models.internal.libfabric.api.CoreProvider.MsgCq;
import epsim.models.internal.libfabric.api.CoreProvider.MsgEp;
import epsim.models.internal.libfabric.api.CoreProvider.MsgSrx;
import epsim.models.internal.libfabric.api.CoreProvider.PeerLink;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.tcp.common.Listener;
import epsim.models.internal.libfabric.tcp.common.TcpDomain;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.RxmAv;
import epsim.models.internal.libfabric.util.UtilDomain;
import epsim.models.internal.libfabric.util.UtilMr;
import org.jspecify.annotations.Nullable;

/** {@code xnet_domain}. */
@Upstream(file = "prov/tcp/src/xnet_domain.c")
sealed class XnetDomain extends TcpDomain permits XnetMplexDomain {
    private static final Struct DOMAIN = UtilDomain.extend("xnet_domain");
    private static final Field PROGRESS = DOMAIN.field("progress", XnetProgress.SIZE);

    final XnetFabric fabric;
    private final Endpoint.Type endpointType;
    private final @Nullable XnetProgress progress;

    /** {@code progress} is null for a domain that leaves that member zeroed. */
    XnetDomain(
            XnetFabric fabric,
            long address,
            String name,
            Attributes attributes,
            Endpoint.Type endpointType,
            @Nullable XnetProgress progress) {
        super(fabric, address, name, attributes, progress == null ? Genlock.Type.MUTEX : Genlock.Type.NOOP);
        this.fabric = fabric;
        this.endpointType = endpointType;
        this.progress = progress;
    }

    @Upstream("xnet_domain_open")
    static @Nullable XnetDomain open(XnetFabric fabric, String name, Attributes attributes, Endpoint.Type type) {
        if (fabric.version.has(TcpFix.TCP_SUBDOMAINS)
                && type == Endpoint.Type.RDM
                && attributes.threading() == Threading.COMPLETION) {
            return XnetMplexDomain.open(fabric, name, attributes);
        }
        return Allocation.create(fabric.sim.heap(), DOMAIN, name, "xnet_domain_open", address -> {
            XnetProgress progress = XnetProgress.initProgress(fabric, PROGRESS.in(address), name);
            return progress == null ? null : new XnetDomain(fabric, address, name, attributes, type, progress);
        });
    }

    /** Begins the layout of a domain with more fields. */
    static Struct layout(String name) {
        return after(name, "xnet_domain", DOMAIN.size());
    }

    /**
     * For a caller that follows one of its pointers: {@code active_lock}, or the poll set's functions.
     */
    final XnetProgress progress() {
        return progress != null ? progress : XnetProgress.throughPointer(heap, at(PROGRESS));
    }

    /** The engine whose epoll descriptor goes into a new wait object, or null if that is left for later. */
    @CanIgnoreReturnValue
    final @Nullable XnetProgress engineToWatch() {
        return progress == null && tcpVersion.has(TcpFix.SUBDOMAINS_WATCH_AT_ENABLE) ? null : progress();
    }

    /** {@code progress.rdm_lock}, which is a member and no pointer. It is real only in a domain of RDM endpoints. */
    OfiLock rdmLock() {
        return endpointType == Endpoint.Type.RDM ? progress().lock : OfiLock.NONE;
    }

    /** {@code progress.ep_lock}, which is real only in a domain of MSG endpoints. */
    final OfiLock epLock() {
        return endpointType == Endpoint.Type.MSG ? progress().lock : OfiLock.NONE;
    }

    @Override
    public @Nullable MsgCq createCq(String name, CompletionQueue.Attributes attributes, int size) {
        return XnetCq.open(this, name, attributes, size);
    }

    @Override
    public Opened<Counter> openCounter(String name, Counter.Attributes attributes) {
        return Allocation.opened(XnetCntr.open(this, name, attributes));
    }

    @Override
    public @Nullable MsgEp createEndpoint(String name, LocalAddress local, @Nullable PeerLink request) {
        return XnetEp.open(this, name, local, request, null);
    }

    @Override
    public @Nullable MsgSrx createSrx(String name) {
        return XnetSrx.open(this, name, null);
    }

    @Override
    public Opened<AddressVector> openAddressVector(String name) {
        return Allocation.opened(RxmAv.open(this, name, null));
    }

    @Override
    @Upstream("xnet_open_ep")
    public Opened<Endpoint> openEndpoint(String name, Endpoint.Type type) {
        if (refuses(type)) {
            return Opened.failed(Errno.EINVAL);
        }
        return type == Endpoint.Type.MSG ? openMsgEndpoint(name) : Allocation.opened(XnetRdm.open(this, name));
    }

    @Override
    @Upstream("xnet_open_ep")
    public Opened<Endpoint> openEndpoint(String name, PassiveEndpoint.Request request) {
        return refuses(Endpoint.Type.MSG) ? Opened.failed(Errno.EINVAL) : openFor(name, (Listener.Handle) request);
    }

    private boolean refuses(Endpoint.Type type) {
        boolean refused = tcpVersion.has(TcpFix.TCP_DOMAIN_HAS_ONE_TYPE) && type != endpointType;
        if (refused) {
            sim.note(() -> name() + " was opened for " + endpointType + " endpoints, and refuses any other");
        }
        return refused;
    }

    @Override
    public final Opened<Fid> registerMemory(String name, long buffer, long length) {
        long key = tcpVersion.has(TcpFix.TCP_KEYS_ONLY_FOR_TARGETS) ? UtilMr.NO_KEY : fabric.statics.requestedKey();
        Opened<MemoryRegion> opened = register(name, key);
        return opened instanceof Opened.Ok<MemoryRegion> ok
                ? Opened.ok(ok.object())
                : Opened.failed(((Opened.Failed<?>) opened).error());
    }

    @Override
    public final Opened<MemoryRegion> registerTarget(String name, long buffer, long length) {
        return register(name, fabric.statics.requestedKey());
    }

    @Upstream("xnet_mr_regattr")
    Opened<MemoryRegion> register(String name, long key) {
        regionLock().lock();
        UtilMr region = UtilMr.regattr(this, name, () -> key);
        regionLock().unlock();
        if (region == null || !tcpVersion.has(TcpFix.TCP_REGION_CLOSE_LOCKED)) {
            return Allocation.opened(region);
        }
        return Opened.ok(new XnetMr(region, () -> mrClose(region)));
    }

    @Upstream("xnet_mr_close")
    private int mrClose(UtilMr region) {
        return regionLock().around(region::close);
    }

    /** The util code's own lock on the map of keys does nothing in this domain. */
    private OfiLock regionLock() {
        return tcpVersion.has(TcpFix.TCP_REGIONS_TAKE_ACTIVE_LOCK) ? progress().lock : epLock();
    }

    @Override
    @Upstream("xnet_domain_close")
    public int close() {
        if (tcpVersion.has(TcpFix.BUSY_CLOSE_CHANGES_NOTHING) && isHeld()) {
            return Errno.EBUSY.result();
        }
        fabric.delDomainProgress(this);
        int result = ofiDomainClose();
        if (result == 0) {
            progress().closeProgress();
            heap.free(address());
        }
        return result;
    }
}
