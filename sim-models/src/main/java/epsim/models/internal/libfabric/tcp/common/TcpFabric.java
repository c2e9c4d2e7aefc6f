package epsim.models.internal.libfabric.tcp.common;

import com.google.common.collect.ImmutableSet;
import epsim.core.Sim;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.EventQueue;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.api.CoreProvider;
import epsim.models.internal.libfabric.api.EqEntry;
import epsim.models.internal.libfabric.api.PeerProtocol;
import epsim.models.internal.libfabric.tcp.socket.Port;
import epsim.models.internal.libfabric.tcp.socket.SocketSettings;
import epsim.models.internal.libfabric.tcp.socket.TcpPeer;
import epsim.models.internal.libfabric.util.Allocation;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tcp provider in one run. */
public abstract class TcpFabric implements CoreProvider {
    public final Sim sim;
    public final TcpVersion version;
    final SocketSettings settings;

    public TcpFabric(SocketSettings settings, TcpVersion version) {
        this.sim = settings.sim();
        this.settings = settings;
        this.version = version;
    }

    /** What both generations offer, and {@code more}. */
    protected static Set<Feature> offer(Feature... more) {
        return ImmutableSet.<Feature>builder()
                .add(Feature.CONNECTED_ENDPOINTS, Feature.PASSIVE_ENDPOINTS, Feature.BLOCKING_READ)
                .add(Feature.RMA_READ, Feature.RMA_WRITE, Feature.RMA_TARGET)
                .add(Feature.REMOTE_DATA, Feature.INJECT, Feature.DELIVERY_COMPLETE)
                .add(more)
                .build();
    }

    @Override
    public final LocalAddress getInfo(String name, PeerProtocol protocol) {
        return new Port(settings, name, protocol);
    }

    @Override
    public final @Nullable HeapFid createPassiveEp(String name, LocalAddress address, MsgEq eq) {
        return PassiveEp.create(sim.heap(), name, (Port) address, socket -> {
            // The request is read in the same step, and the memory of its handle is left out.
            long handle = sim.heap().global(8, "conn_handle");
            sim.heap().attach(handle, socket);
            eq.write(EqEntry.Kind.CONNREQ, handle, 0);
        });
    }

    @Override
    public final long contextOf(long fid) {
        return TcpEp.contextOf(sim.heap(), fid);
    }

    @Override
    public final FabricPeer peer(String name) {
        return new TcpPeer(sim, name);
    }

    @Override
    public final Opened<Domain> openDomain(String name, Domain.Attributes attributes, Endpoint.Type type) {
        return Allocation.opened(createDomain(name, attributes, type));
    }

    @Override
    public final Opened<EventQueue> openEventQueue(String name) {
        return Allocation.opened(createEq(name));
    }
}
