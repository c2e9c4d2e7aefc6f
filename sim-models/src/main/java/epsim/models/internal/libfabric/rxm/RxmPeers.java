package epsim.models.internal.libfabric.rxm;

import epsim.core.Heap;
import epsim.models.internal.libfabric.tcp.socket.Envelope;
import epsim.models.internal.libfabric.tcp.socket.Layer;
import epsim.models.internal.libfabric.tcp.socket.RemotePeer;
import epsim.models.internal.libfabric.tcp.socket.Socket;
import java.util.OptionalLong;

/** What rxm does in the peers' processes. They always have a receive posted. */
record RxmPeers(Heap heap, RxmVersion version) implements Layer {
    @Override
    public Envelope wrap(RemotePeer sender, long length, OptionalLong tag) {
        RxmPacket.Type type = version.needsRendezvous(length) ? RxmPacket.Type.RNDV_REQUEST : RxmPacket.Type.EAGER;
        return new RxmPacket(type, sender.address(), length, tag, 0);
    }

    /** The peer's read is one step: the local tcp's part in it is left out. */
    @Override
    public void onWritten(Socket socket, long context) {
        RxmBuffer sent = new RxmBuffer(heap, context);
        if (sent.isIn(RxmBuffer.RNDV_TX)) {
            socket.answerLater(
                    "reads a long message", sent.packet().readDone(socket.peer().address()));
        }
    }
}
