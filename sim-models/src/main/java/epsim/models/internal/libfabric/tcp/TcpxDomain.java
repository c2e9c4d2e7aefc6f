package epsim.models.internal.libfabric.tcp;

import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.AddressVector;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fid;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.tcp.socket.Port;
import epsim.models.internal.libfabric.tcp.socket.Socket;
import epsim.models.internal.libfabric.util.UtilCq;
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
    public @Nullable UtilCq createCq(String name, CompletionQueue.Attributes attributes) {
        return TcpxCq.open(this, name);
    }

    @Override
    public @Nullable TcpEp createEndpoint(String name, Port port, @Nullable Socket request) {
        return TcpxEp.open(this, name, port, request);
    }

    @Override
    public @Nullable SharedReceives createSharedReceives(String name) {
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
    public Opened<Fid> registerMemory(String name, long buffer, long length) {
        return UtilMr.register(this, name);
    }

    @Override
    @Upstream("tcpx_domain_close")
    public int close() {
        return Allocation.freeUnlessBusy(heap, address(), cleanUp());
    }
}
