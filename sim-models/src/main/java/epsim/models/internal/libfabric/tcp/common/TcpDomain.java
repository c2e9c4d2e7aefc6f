package epsim.models.internal.libfabric.tcp.common;

import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.api.CoreProvider.MsgDomain;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.tcp.socket.Port;
import epsim.models.internal.libfabric.tcp.socket.SocketSettings;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilDomain;

/** A domain of either generation. */
public abstract class TcpDomain extends UtilDomain implements MsgDomain {
    public final TcpVersion tcpVersion;
    public final SocketSettings settings;

    public TcpDomain(TcpFabric fabric, long address, String name, Attributes attributes, Genlock.Type lockType) {
        super(fabric.sim, address, name, attributes, fabric.version.util(), lockType);
        tcpVersion = fabric.version;
        settings = fabric.settings;
    }

    @Override
    public final Opened<CompletionQueue> openCompletionQueue(String name, CompletionQueue.Attributes attributes) {
        return Allocation.opened(createCq(name, attributes));
    }

    @Override
    public final Opened<CompletionQueue> openCompletionQueue(
            String name, CompletionQueue.Attributes attributes, int size) {
        return Allocation.opened(createCq(name, attributes, size));
    }

    /** An endpoint that takes over the socket of an application's request. */
    protected final Opened<Endpoint> openFor(String name, Listener.Handle request) {
        request.touch();
        TcpEp ep = (TcpEp) createEndpoint(name, request.socket.port(), request.socket);
        if (ep != null) {
            ep.takeRequest(request);
        }
        return Allocation.opened(ep);
    }

    public final Opened<Endpoint> openMsgEndpoint(String name) {
        return Allocation.opened(createEndpoint(name, new Port(settings, name, null), null));
    }
}
