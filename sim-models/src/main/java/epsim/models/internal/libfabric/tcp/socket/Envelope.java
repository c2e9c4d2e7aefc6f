package epsim.models.internal.libfabric.tcp.socket;

import epsim.core.Heap;

/** The header that a {@link Layer} puts in front of a message. tcp only copies it to the receive buffer. */
public interface Envelope {
    /** The length of the message on the wire, with the header. */
    long wireLength();

    void writeTo(Heap heap, long buffer);
}
