package epsim.models.internal.libfabric.tcp.tcpx;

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
import epsim.models.internal.libfabric.tcp.common.Listener;
import epsim.models.internal.libfabric.tcp.common.TcpDomain;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.RxmAv;
import epsim.models.internal.libfabric.util.UtilDomain;
import epsim.models.internal.libfabric.util.UtilMr;
import org.jspecify.annotations.Nullable;

/** {@code tcpx_domain}. */
@Upstream(file = "prov/tcp/src/tcpx_domain.c")
final class TcpxDomain extends TcpDomain {
    private static final Struct DOMAIN = UtilDomain.extend("tcpx_domain");

    private TcpxDomain(TcpxFabric fabric, long address, String name, Attributes attributes) {
        super(fabric, address, name, attributes, Genlock.Type.MUTEX);
    }

    @Upstream("tcpx_domain_open")
    static @Nullable TcpxDomain open(TcpxFabric fabric, String name, Attributes attributes) {
        return Allocation.create(
                fabric.sim.heap(),
                DOMAIN,
                name,
                "tcpx_domain_open",
                at -> new TcpxDomain(fabric, at, name, attributes));
    }

    @Override
    public @Nullable MsgCq createCq(String name, CompletionQueue.Attributes attributes, int size) {
        return TcpxCq.open(this, name, size);
    }

    @Override
    public Opened<Counter> openCounter(String name, Counter.Attributes attributes) {
        return Allocation.opened(TcpxCntr.open(this, name));
    }

    @Override
    public @Nullable MsgEp createEndpoint(String name, LocalAddress local, @Nullable PeerLink request) {
        return TcpxEp.open(this, name, local, request);
    }

    @Override
    public @Nullable MsgSrx createSrx(String name) {
        return TcpxSrx.open(this, name);
    }

    @Override
    public Opened<AddressVector> openAddressVector(String name) {
        return Allocation.opened(RxmAv.open(this, name, null));
    }

    @Override
    public Opened<Endpoint> openEndpoint(String name, Endpoint.Type type) {
        return type == Endpoint.Type.MSG ? openMsgEndpoint(name) : Opened.failed(Errno.ENODATA);
    }

    @Override
    public Opened<Endpoint> openEndpoint(String name, PassiveEndpoint.Request request) {
        Opened<Endpoint> opened = openFor(name, (Listener.Handle) request);
        if (opened instanceof Opened.Ok<Endpoint> ok && !tcpVersion.has(TcpFix.TCP_ACCEPT_FREES_REQUEST)) {
            ((TcpxEp) ok.object()).freeRequest();
        }
        return opened;
    }

    @Override
    public Opened<MemoryRegion> registerTarget(String name, long buffer, long length) {
        return UtilMr.registerTarget(this, name);
    }

    @Override
    public Opened<Fid> registerMemory(String name, long buffer, long length) {
        return UtilMr.register(this, name);
    }

    @Override
    @Upstream("tcpx_domain_close")
    public int close() {
        return Allocation.freeUnlessBusy(heap, address(), ofiDomainClose());
    }
}
