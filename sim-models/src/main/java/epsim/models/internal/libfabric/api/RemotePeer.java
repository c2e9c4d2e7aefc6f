package epsim.models.internal.libfabric.api;

import epsim.models.fabric.FabricPeer;

/** A remote process, as an address vector and a connection manager know it. */
public interface RemotePeer extends FabricPeer {
    String name();

    /** Its raw address in the heap, to which this object is attached. */
    long address();

    /** When both sides connect at once, the connection of the one with the higher address is kept. */
    boolean hasHigherAddress();
}
