package epsim.models.internal.libfabric.rxm;

import epsim.core.Heap;
import epsim.models.internal.libfabric.api.CoreProvider.PeerLink;
import epsim.models.internal.libfabric.api.PeerProtocol;
import epsim.models.internal.libfabric.api.PeerProtocol.Envelope;
import epsim.models.internal.libfabric.api.RemotePeer;
import java.util.List;
import java.util.OptionalLong;

/** What rxm does in the peers' processes. They always have a receive posted. */
record RxmPeers(Heap heap, RxmVersion version) implements PeerProtocol {
    @Override
    public List<Envelope> wrap(RemotePeer sender, long length, OptionalLong tag) {
        if (version.arrivesInSegments(length)) {
            return List.of(
                    new RxmPacket(RxmPacket.Type.FIRST_SEGMENT, sender.address(), length, tag, 0),
                    new RxmPacket(RxmPacket.Type.LAST_SEGMENT, sender.address(), length, tag, 0));
        }
        RxmPacket.Type type = version.needsRendezvous(length) ? RxmPacket.Type.RNDV_REQUEST : RxmPacket.Type.EAGER;
        return List.of(new RxmPacket(type, sender.address(), length, tag, 0));
    }

    /** The peer's read is one step: the local tcp's part in it is left out. */
    @Override
    public void onWritten(PeerLink link, long context, long memory) {
        RxmBuffer sent = new RxmBuffer(heap, context);
        // An answer goes out of another buffer than its context, whose state the sender may still be changing.
        if (memory == sent.packetAddress() && sent.isIn(RxmBuffer.RNDV_TX)) {
            link.answerLater(
                    "reads a long message", sent.packet().readDone(link.peer().address()));
        }
    }
}
