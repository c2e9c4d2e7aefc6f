package epsim.models.internal.libfabric.tcp.xnet;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.AddressVector;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fid;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.api.CoreProvider.LocalAddress;
import epsim.models.internal.libfabric.api.CoreProvider.MsgCq;
import epsim.models.internal.libfabric.api.CoreProvider.MsgEp;
import epsim.models.internal.libfabric.api.CoreProvider.MsgSrx;
import epsim.models.internal.libfabric.api.CoreProvider.PeerLink;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.ofi.OfiLock;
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
            XnetProgress progress = XnetProgress.initProgress(fabric.sim, PROGRESS.in(address), name);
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

    /** {@code progress.rdm_lock}, which is a member and no pointer. It is real only in a domain of RDM endpoints. */
    OfiLock rdmLock() {
        return endpointType == Endpoint.Type.RDM ? progress().lock : OfiLock.NONE;
    }

    /** {@code progress.ep_lock}, which is real only in a domain of MSG endpoints. */
    final OfiLock epLock() {
        return endpointType == Endpoint.Type.MSG ? progress().lock : OfiLock.NONE;
    }

    @Override
    public @Nullable MsgCq createCq(String name, CompletionQueue.Attributes attributes) {
        return XnetCq.open(this, name, attributes);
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
        if (tcpVersion.has(TcpFix.TCP_DOMAIN_HAS_ONE_TYPE) && type != endpointType) {
            sim.note(() -> name() + " was opened for " + endpointType + " endpoints, and refuses any other");
            return Opened.failed(Errno.EINVAL);
        }
        return type == Endpoint.Type.MSG ? openMsgEndpoint(name) : Allocation.opened(XnetRdm.open(this, name));
    }

    @Override
    @Upstream("xnet_mr_regattr")
    public Opened<Fid> registerMemory(String name, long buffer, long length) {
        progress().lock.lock();
        Opened<Fid> opened = UtilMr.register(this, name);
        progress().lock.unlock();
        return opened instanceof Opened.Ok<Fid> ok ? Opened.ok(() -> mrClose(ok.object())) : opened;
    }

    @Upstream("xnet_mr_close")
    private int mrClose(Fid region) {
        return progress().lock.around(region::close);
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
