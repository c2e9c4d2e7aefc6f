package epsim.models.internal.libfabric.tcp.socket;

import java.util.OptionalLong;

/** The peers' side of a protocol that runs on top of tcp's messages. */
public interface Layer {
    /** What a peer writes when its application sends a message. */
    Envelope wrap(RemotePeer sender, long length, OptionalLong tag);

    /** The local side has written the whole of the send that has this context. */
    void onWritten(Socket socket, long context);
}
