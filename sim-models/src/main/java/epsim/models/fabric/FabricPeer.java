package epsim.models.fabric;

import epsim.models.Peer;
import java.util.OptionalLong;
import java.util.Set;

/** A remote process that speaks the provider's protocol. */
public interface FabricPeer extends Peer {
    /** Starts a send to a local endpoint, which may be closed by the time it arrives. A dead peer sends nothing. */
    void send(Endpoint to, long size, OptionalLong tag);

    /** The same with flags, but never {@link TransmitFlag#INJECT}. A model need override it only if they change its work. */
    default void send(Endpoint to, long size, OptionalLong tag, Set<TransmitFlag> flags) {
        send(to, size, tag);
    }

    /** Starts an RMA write through a local endpoint. Needs {@link Fabric.Feature#RMA_TARGET}. */
    default void write(Endpoint to, RemoteAccess memory, Set<TransmitFlag> flags) {
        throw new UnsupportedOperationException("this provider's peers make no RMA writes");
    }

    /** Starts an RMA read through a local endpoint. Needs {@link Fabric.Feature#RMA_TARGET}. */
    default void read(Endpoint from, RemoteAccess memory) {
        throw new UnsupportedOperationException("this provider's peers make no RMA reads");
    }

    /** Asks for a connection. The listener has listened, and may be closed by now. Needs {@link Fabric.Feature#PASSIVE_ENDPOINTS}. */
    default void connect(PassiveEndpoint listener) {
        throw new UnsupportedOperationException("this provider has no passive endpoints");
    }
}
