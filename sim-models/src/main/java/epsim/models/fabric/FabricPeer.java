package epsim.models.fabric;

import epsim.models.Peer;
import java.util.OptionalLong;

/** A remote process that speaks the provider's protocol. */
public interface FabricPeer extends Peer {
    /** Starts a send to a local endpoint, which may be closed by the time it arrives. A dead peer sends nothing. */
    void send(Endpoint to, long size, OptionalLong tag);
}
