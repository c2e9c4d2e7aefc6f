package epsim.models.internal.libfabric.tcp;

import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.tcp.socket.Network;
import epsim.models.internal.libfabric.tcp.socket.Port;
import epsim.models.internal.libfabric.tcp.socket.Socket;
import epsim.models.internal.libfabric.util.UtilCq;
import epsim.models.internal.libfabric.util.UtilDomain;
import org.jspecify.annotations.Nullable;

/** A domain of either generation. */
public abstract class TcpDomain extends UtilDomain {
    final TcpVersion tcpVersion;
    final Network network;

    TcpDomain(TcpFabric fabric, long address, String name, Attributes attributes, Genlock.Type lockType) {
        super(fabric.sim, address, name, attributes, fabric.version.util(), lockType);
        tcpVersion = fabric.version;
        network = fabric.network();
    }

    public abstract @Nullable UtilCq createCq(String name, CompletionQueue.Attributes attributes);

    /** A MSG endpoint on a new socket, or on that of a connection request. */
    public abstract @Nullable TcpEp createEndpoint(String name, Port port, @Nullable Socket request);

    /** {@code fi_srx_context}. */
    public abstract @Nullable SharedReceives createSharedReceives(String name);

    @Override
    public final Opened<CompletionQueue> openCompletionQueue(String name, CompletionQueue.Attributes attributes) {
        return Allocation.opened(createCq(name, attributes));
    }

    final Opened<Endpoint> openMsgEndpoint(String name) {
        return Allocation.opened(createEndpoint(name, new Port(network, name, null), null));
    }
}
