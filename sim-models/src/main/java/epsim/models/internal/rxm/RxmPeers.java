package epsim.models.internal.rxm;

import epsim.models.internal.tcp.socket.Envelope;
import epsim.models.internal.tcp.socket.Layer;
import epsim.models.internal.tcp.socket.RemotePeer;
import epsim.models.internal.tcp.socket.Socket;
import java.util.OptionalLong;

/** What rxm does in the peers' processes. */
final class RxmPeers implements Layer {
    @Override
    public Envelope wrap(RemotePeer sender, long length, OptionalLong tag) {
        return new RxmPacket(sender.address(), length, tag);
    }

    /** An eager message needs no answer. */
    @Override
    public void onWritten(Socket socket, long context) {}
}
