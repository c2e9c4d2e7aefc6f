package epsim.models.internal.libfabric.tcp;

import epsim.core.Sim;
import epsim.models.Arguments;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.tcp.socket.Network;
import epsim.models.internal.libfabric.tcp.socket.RemotePeer;
import org.jspecify.annotations.Nullable;

/** The tcp provider in one run. */
public abstract class TcpFabric implements Fabric {
    final Sim sim;
    final TcpVersion version;
    private final Network network;

    TcpFabric(Network network, TcpVersion version) {
        this.sim = network.sim();
        this.network = network;
        this.version = version;
    }

    /** The fabric of a build, with the values of {@link TcpProvider#settings}. */
    public static TcpFabric open(Sim sim, TcpVersion version, Arguments settings) {
        Network network =
                new Network(sim, settings.number(TcpProvider.SEGMENT_SIZE), settings.number(TcpProvider.SOCKET_BUFFER));
        return version.xnet() ? new XnetFabric(network, version) : new TcpxFabric(network, version);
    }

    public final Network network() {
        return network;
    }

    @Override
    public final FabricPeer peer(String name) {
        return new RemotePeer(sim, name);
    }

    @Override
    public final Opened<Domain> openDomain(String name, Domain.Attributes attributes, Endpoint.Type type) {
        return Allocation.opened(createDomain(name, attributes, type));
    }

    @Override
    public final Opened<EventQueue> openEventQueue(String name) {
        return Allocation.opened(createEq(name));
    }

    /** A domain of MSG endpoints. Null if memory is short, as with every {@code create} method. */
    public final @Nullable TcpDomain createDomain(String name, Domain.Attributes attributes) {
        return createDomain(name, attributes, Endpoint.Type.MSG);
    }

    abstract @Nullable TcpDomain createDomain(String name, Domain.Attributes attributes, Endpoint.Type type);

    public abstract @Nullable TcpEq createEq(String name);
}
