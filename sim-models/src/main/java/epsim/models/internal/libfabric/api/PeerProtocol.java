package epsim.models.internal.libfabric.api;

import epsim.core.Heap;
import epsim.models.internal.libfabric.api.CoreProvider.PeerLink;
import java.util.List;
import java.util.OptionalLong;

/** The peers' side of a protocol that runs on top of a core provider's messages. */
public interface PeerProtocol {
    /** What a peer writes when its application sends a message. */
    List<Envelope> wrap(RemotePeer sender, long length, OptionalLong tag);

    /** The local side has written the whole of a send, not injected, from {@code memory} that has this context. */
    void onWritten(PeerLink link, long context, long memory);

    /** The protocol's header. The core provider only copies it to the receive buffer. */
    interface Envelope {
        /** The length of the message on the wire, with the header. */
        long wireLength();

        void writeTo(Heap heap, long buffer);
    }
}
