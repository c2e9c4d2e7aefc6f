package epsim.models.internal.libfabric.rxm;

import epsim.core.Channel;
import epsim.core.Heap;
import epsim.models.fabric.RemoteAccess;
import epsim.models.internal.libfabric.api.BufferContents;
import epsim.models.internal.libfabric.api.CoreProvider.PeerLink;
import epsim.models.internal.libfabric.api.PeerProtocol;
import epsim.models.internal.libfabric.api.RemotePeer;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** What rxm does in the peers' processes, towards one local endpoint. They always have a receive posted. */
final class RxmPeers implements PeerProtocol {
    private final Heap heap;
    private final RxmVersion version;
    private final boolean writes;

    /** The sender of each message whose id the receiver looks at. Each peer numbers its own from 0, as its pool would. */
    private final Channel<RemotePeer> numbered;

    RxmPeers(RxmFabric fabric) {
        heap = fabric.sim().heap();
        version = fabric.version();
        writes = fabric.settings().rendezvousWrite();
        numbered = fabric.sim().channel();
    }

    @Override
    public List<Envelope> wrap(RemotePeer sender, long length, OptionalLong tag) {
        if (version.needsRendezvous(length)) {
            return List.of(new RxmPacket(
                    RxmPacket.Type.RNDV_REQUEST, sender.address(), length, tag, writes ? nextMessageId(sender) : 0, 0));
        }
        if (!version.arrivesInSegments(length)) {
            return List.of(new RxmPacket(RxmPacket.Type.EAGER, sender.address(), length, tag, 0, length));
        }
        long id = nextMessageId(sender);
        List<Envelope> segments = new ArrayList<>();
        for (long left = length; left > 0; left -= RxmBuffer.EAGER_BYTES) {
            RxmPacket.Type later =
                    left > RxmBuffer.EAGER_BYTES ? RxmPacket.Type.MIDDLE_SEGMENT : RxmPacket.Type.LAST_SEGMENT;
            RxmPacket.Type type = segments.isEmpty() ? RxmPacket.Type.FIRST_SEGMENT : later;
            segments.add(new RxmPacket(type, sender.address(), length, tag, id, Math.min(left, RxmBuffer.EAGER_BYTES)));
        }
        return segments;
    }

    private long nextMessageId(RemotePeer sender) {
        long earlier = numbered.snapshot().stream().filter(sender::equals).count();
        numbered.add(sender);
        return earlier;
    }

    /** The peer's read is one step: the local tcp's part in it is left out. */
    @Override
    public void onWritten(PeerLink link, long context, long memory) {
        RxmBuffer sent = new RxmBuffer(heap, context);
        long peer = link.peer().address();
        // An answer goes out of another buffer than its context, whose state the sender may still be changing.
        if (memory == sent.packetAddress() && sent.isIn(RxmBuffer.RNDV_TX)) {
            link.answerLater(
                    writes ? "asks for a long message" : "reads a long message",
                    sent.packet()
                            .answer(writes ? RxmPacket.Type.RNDV_WRITE_DATA : RxmPacket.Type.RNDV_READ_DONE, peer));
        } else if (writes
                && memory == sent.rndvTxBuf().packetAddress()
                && sent.rndvTxBuf().packet().type() == RxmPacket.Type.RNDV_WRITE_DATA) {
            link.writeLater(
                    "writes a long message",
                    new Destination(
                            heap, sent.get(RxmBuffer.KEY), sent.get(RxmBuffer.IOV_BASE), sent.get(RxmBuffer.IOV_LEN)),
                    sent.packet().answer(RxmPacket.Type.RNDV_WRITE_DONE, peer));
        }
    }

    /** The memory of the receive that a long message has matched. */
    private record Destination(Heap heap, long key, long buffer, long length) implements RemoteAccess {
        @Override
        public void copy(long offset, long count) {
            BufferContents.copyIn(heap, buffer, offset, count, BufferContents.STREAM);
        }
    }
}
