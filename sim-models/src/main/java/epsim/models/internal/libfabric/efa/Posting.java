package epsim.models.internal.libfabric.efa;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Upstream;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.efa.device.Network;
import epsim.models.internal.libfabric.efa.device.RemoteAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Builds packets and posts them to the device. A method that returns false has met {@code -FI_EAGAIN}. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
final class Posting {
    private static final Transfer NOTHING = new Transfer(0, 0, Transfer.ANY_ADDRESS, OptionalLong.empty(), 0);

    private Posting() {}

    /** Posts the request of a send, the CTS of a receive, or as much of a window of data as the queue has room for. */
    @CanIgnoreReturnValue
    @Upstream(value = "efa_rdm_ope_post_send", file = "prov/efa/src/rdm/efa_rdm_ope.c")
    static boolean packets(Op op, Message.Type type) {
        EfaEndpoint ep = op.endpoint();
        long room = ep.efa.settings.transmitQueue() - ep.get(EfaEndpoint.OUTSTANDING) - ep.get(EfaEndpoint.RNR_QUEUED);
        if (room <= 0) {
            return false;
        }
        List<Message> messages = messagesOf(op, type, room);
        List<Packet> packets = new ArrayList<>(messages.size());
        for (Message message : messages) {
            Packet packet = prepare(ep, op, message);
            if (packet == null) {
                packets.forEach(Packet::releaseTx);
                return false;
            }
            packets.add(packet);
        }
        for (Packet packet : packets) {
            send(packet);
            accountFor(op, packet);
        }
        return true;
    }

    private static List<Message> messagesOf(Op op, Message.Type type, long room) {
        Network network = op.efa.settings.network();
        if (type == Message.Type.CTS) {
            long left = op.get(Op.TOTAL_LENGTH) - op.get(Op.BYTES_RECEIVED);
            return List.of(Message.clearToSend(
                    (int) op.get(Op.TX_ID), (int) op.get(Op.RX_ID), Math.min(left, network.window())));
        }
        if (type.isRequest()) {
            OptionalLong tag = op.get(Op.TAGGED) == 0 ? OptionalLong.empty() : OptionalLong.of(op.get(Op.TAG));
            return List.of(Message.request(
                    (int) op.get(Op.TX_ID),
                    (int) op.get(Op.NUMBER),
                    op.get(Op.TOTAL_LENGTH),
                    network.packetSize(),
                    tag));
        }
        List<Message> data = new ArrayList<>();
        long start = op.get(Op.BYTES_SENT);
        long end = start + op.get(Op.WINDOW);
        for (long offset = start; offset < end && data.size() < room; offset += network.packetSize()) {
            data.add(Message.data((int) op.get(Op.RX_ID), offset, Math.min(network.packetSize(), end - offset)));
        }
        return data;
    }

    @Upstream(value = "efa_rdm_pke_fill_data", file = "prov/efa/src/rdm/efa_rdm_pke_cmd.c")
    private static void fill(Packet packet, Op op, Message message) {
        packet.set(Packet.OP, op.address());
        packet.set(Packet.PEER, op.peer().address());
        packet.write(message);
        if (message.type() != Message.Type.CTS && message.length() > 0) {
            op.efa.heap.readRange(op.get(Op.BUFFER) + message.offset(), message.length());
        }
    }

    private static @Nullable Packet prepare(EfaEndpoint ep, Op op, Message message) {
        Packet packet = Packet.alloc(ep, Packet.Source.TRANSMIT);
        if (packet != null) {
            fill(packet, op, message);
        }
        return packet;
    }

    @Upstream(value = "efa_rdm_pke_handle_sent", file = "prov/efa/src/rdm/efa_rdm_pke_cmd.c")
    private static void accountFor(Op op, Packet packet) {
        long length = packet.get(Packet.LENGTH);
        switch (packet.type()) {
            case CTS -> op.set(Op.WINDOW, length);
            case LONGCTS_RTM -> op.add(Op.BYTES_SENT, length);
            case CTSDATA -> {
                op.add(Op.BYTES_SENT, length);
                op.add(Op.WINDOW, -length);
            }
            case HANDSHAKE, EAGER_RTM -> {}
        }
    }

    @Upstream(value = "efa_rdm_ope_post_send_or_queue", file = "prov/efa/src/rdm/efa_rdm_ope.c")
    static void clearToSendOrQueue(Op rxe) {
        if (!packets(rxe, Message.Type.CTS)) {
            rxe.enqueue(Op.QUEUED_CTRL);
        }
    }

    /** A handshake has a txe of its own, from the pool that the application's sends use. */
    @Upstream("efa_rdm_ep_post_handshake")
    static boolean handshake(EfaEndpoint ep, EfaPeer peer) {
        Op txe = Op.allocTxe(ep, peer, NOTHING);
        if (txe == null) {
            return false;
        }
        Packet packet = prepare(ep, txe, Message.HANDSHAKE);
        if (packet == null) {
            txe.releaseTxe();
            return false;
        }
        send(packet);
        return true;
    }

    @Upstream("efa_rdm_ep_post_handshake_or_queue")
    static void handshakeOrQueue(EfaEndpoint ep, EfaPeer peer) {
        if (peer.hasAny(EfaPeer.FLAGS, EfaPeer.HANDSHAKE_SENT | EfaPeer.HANDSHAKE_QUEUED)) {
            return;
        }
        if (handshake(ep, peer)) {
            peer.setBits(EfaPeer.FLAGS, EfaPeer.HANDSHAKE_SENT);
        } else {
            peer.queueHandshake(ep);
        }
    }

    /** Keeps a packet that the receiver was not ready for. */
    @Upstream("efa_rdm_ep_queue_rnr_pkt")
    static void queueRefused(EfaEndpoint ep, Packet packet) {
        Op op = packet.op();
        ep.efa.sim.note(() -> "queues a refused packet on " + op);
        packet.link(op.at(Op.QUEUED_PACKETS), Packet.IN_QUEUED_PACKETS);
        packet.setBits(Packet.FLAGS, Packet.RNR_RETRANSMIT);
        ep.add(EfaEndpoint.RNR_QUEUED, 1);
        if (!op.hasAny(Op.FLAGS, Op.QUEUED_RNR)) {
            op.enqueue(Op.QUEUED_RNR);
        }
    }

    /** A queued packet keeps its place in the send queue, so there is always room for it. */
    @Upstream("efa_rdm_ep_post_queued_pkts")
    static void queuedPackets(Op op) {
        EfaEndpoint ep = op.endpoint();
        ep.efa.dlist.forEachSafe(op.at(Op.QUEUED_PACKETS), Packet.ENTRY, address -> {
            Packet packet = new Packet(ep.efa, address);
            packet.unlink(Packet.IN_QUEUED_PACKETS);
            send(packet);
            packet.clearBits(Packet.FLAGS, Packet.RNR_RETRANSMIT);
            ep.add(EfaEndpoint.RNR_QUEUED, -1);
            return true;
        });
    }

    @Upstream(value = "efa_rdm_pke_sendv", file = "prov/efa/src/rdm/efa_rdm_pke.c")
    private static void send(Packet packet) {
        EfaEndpoint ep = packet.endpoint();
        RemoteAddress remote = packet.peer().remote();
        QueuePairs.of(ep).postSend(packet.address(), remote, packet.read());
        record(ep, packet);
    }

    @Upstream("efa_rdm_ep_record_tx_op_submitted")
    private static void record(EfaEndpoint ep, Packet packet) {
        Op op = packet.op();
        packet.link(op.peer().at(EfaPeer.OUTSTANDING_PACKETS), Packet.IN_OUTSTANDING_PACKETS);
        ep.add(EfaEndpoint.OUTSTANDING, 1);
        op.add(Op.OUTSTANDING, 1);
    }
}
