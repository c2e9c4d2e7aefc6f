package epsim.models.internal.libfabric.efa;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Upstream;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.efa.device.QueuePair;
import epsim.models.internal.libfabric.efa.device.RemoteAddress;
import epsim.models.internal.libfabric.efa.device.Segment;
import epsim.models.internal.libfabric.efa.device.WireSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Builds packets and posts them to the device. A method that returns false has met {@code -FI_EAGAIN}. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
final class PkePost {
    private static final Transfer NOTHING = new Transfer(0, 0, Transfer.ANY_ADDRESS, OptionalLong.empty(), 0);

    private PkePost() {}

    /** Posts the request of a send, the CTS of a receive, or as much of a window of data as the queue has room for. */
    @CanIgnoreReturnValue
    @Upstream(value = "efa_rdm_ope_post_send", file = "prov/efa/src/rdm/efa_rdm_ope.c")
    static boolean opePostSend(Ope ope, Message.Type type) {
        EfaRdmEp ep = ope.endpoint();
        long room = ep.efa.settings.transmitQueue()
                - ep.get(EfaRdmEp.OUTSTANDING_TX_OPS)
                - ep.get(EfaRdmEp.RNR_QUEUED_PKT_CNT);
        if (room <= 0) {
            return false;
        }
        List<Message> messages = messagesOf(ope, type, room);
        List<Pke> packets = new ArrayList<>(messages.size());
        for (Message message : messages) {
            Pke pke = prepare(ep, ope, message);
            if (pke == null) {
                packets.forEach(Pke::releaseTx);
                return false;
            }
            packets.add(pke);
        }
        for (Pke pke : packets) {
            sendv(pke);
            handleSent(ope, pke);
        }
        return true;
    }

    private static List<Message> messagesOf(Ope ope, Message.Type type, long room) {
        WireSettings network = ope.efa.settings.network();
        if (type == Message.Type.CTS) {
            long left = ope.get(Ope.TOTAL_LEN) - ope.get(Ope.BYTES_RECEIVED);
            return List.of(Message.clearToSend(
                    (int) ope.get(Ope.TX_ID), (int) ope.get(Ope.RX_ID), Math.min(left, network.window())));
        }
        if (type.isRequest()) {
            OptionalLong tag = ope.get(Ope.OP) == 0 ? OptionalLong.empty() : OptionalLong.of(ope.get(Ope.TAG));
            return List.of(Message.request(
                    (int) ope.get(Ope.TX_ID),
                    (int) ope.get(Ope.MSG_ID),
                    ope.get(Ope.TOTAL_LEN),
                    network.packetSize(),
                    tag));
        }
        List<Message> data = new ArrayList<>();
        long start = ope.get(Ope.BYTES_SENT);
        long end = start + ope.get(Ope.WINDOW);
        for (long offset = start; offset < end && data.size() < room; offset += network.packetSize()) {
            data.add(Message.data((int) ope.get(Ope.RX_ID), offset, Math.min(network.packetSize(), end - offset)));
        }
        return data;
    }

    @Upstream(value = "efa_rdm_pke_fill_data", file = "prov/efa/src/rdm/efa_rdm_pke_cmd.c")
    private static void fillData(Pke pke, Ope ope, Message message) {
        pke.set(Pke.OPE, ope.address());
        pke.set(Pke.PEER, ope.peer().address());
        pke.write(message);
        if (message.type() != Message.Type.CTS && message.length() > 0) {
            ope.efa.heap.readRange(ope.get(Ope.IOV_BASE) + message.offset(), message.length());
        }
    }

    private static @Nullable Pke prepare(EfaRdmEp ep, Ope ope, Message message) {
        Pke pke = Pke.alloc(ep, Pke.AllocType.EFA_TX_POOL);
        if (pke != null) {
            fillData(pke, ope, message);
        }
        return pke;
    }

    @Upstream(value = "efa_rdm_pke_handle_sent", file = "prov/efa/src/rdm/efa_rdm_pke_cmd.c")
    private static void handleSent(Ope ope, Pke pke) {
        long length = pke.get(Pke.SEG_LENGTH);
        switch (pke.type()) {
            case CTS -> ope.set(Ope.WINDOW, length);
            case LONGCTS_RTM -> ope.add(Ope.BYTES_SENT, length);
            case CTSDATA -> {
                ope.add(Ope.BYTES_SENT, length);
                ope.add(Ope.WINDOW, -length);
            }
            case HANDSHAKE, EAGER_RTM, DATAGRAM -> {}
        }
    }

    @Upstream(value = "efa_rdm_ope_post_send_or_queue", file = "prov/efa/src/rdm/efa_rdm_ope.c")
    static void postCtsOrQueue(Ope rxe) {
        if (!opePostSend(rxe, Message.Type.CTS)) {
            rxe.enqueue(Ope.QUEUED_CTRL);
        }
    }

    /** A handshake has a txe of its own, from the pool that the application's sends use. */
    @Upstream("efa_rdm_ep_post_handshake")
    static boolean postHandshake(EfaRdmEp ep, EfaRdmPeer peer) {
        Ope txe = Ope.allocTxe(ep, peer, NOTHING);
        if (txe == null) {
            return false;
        }
        Pke pke = prepare(ep, txe, Message.HANDSHAKE);
        if (pke == null) {
            txe.txeRelease();
            return false;
        }
        sendv(pke);
        return true;
    }

    @Upstream("efa_rdm_ep_post_handshake_or_queue")
    static void postHandshakeOrQueue(EfaRdmEp ep, EfaRdmPeer peer) {
        if (peer.hasAny(EfaRdmPeer.FLAGS, EfaRdmPeer.HANDSHAKE_SENT | EfaRdmPeer.HANDSHAKE_QUEUED)) {
            return;
        }
        if (postHandshake(ep, peer)) {
            peer.setBits(EfaRdmPeer.FLAGS, EfaRdmPeer.HANDSHAKE_SENT);
        } else {
            peer.queueHandshake(ep);
        }
    }

    /** Keeps a packet that the receiver was not ready for. */
    @Upstream("efa_rdm_ep_queue_rnr_pkt")
    static void queueRnrPkt(EfaRdmEp ep, Pke pke) {
        Ope ope = pke.ope();
        ep.efa.sim.note(() -> "queues a refused packet on " + ope);
        pke.link(ope.at(Ope.QUEUED_PKTS), Pke.IN_OPE_QUEUED_PKTS);
        pke.setBits(Pke.FLAGS, Pke.RNR_RETRANSMIT);
        ep.add(EfaRdmEp.RNR_QUEUED_PKT_CNT, 1);
        if (!ope.hasAny(Ope.INTERNAL_FLAGS, Ope.QUEUED_RNR)) {
            ope.enqueue(Ope.QUEUED_RNR);
        }
    }

    /** A queued packet keeps its place in the send queue, so there is always room for it. */
    @Upstream("efa_rdm_ep_post_queued_pkts")
    static void postQueuedPkts(Ope ope) {
        EfaRdmEp ep = ope.endpoint();
        ep.efa.dlist.forEachSafe(ope.at(Ope.QUEUED_PKTS), Pke.ENTRY, address -> {
            Pke pke = new Pke(ep.efa, address);
            pke.unlink(Pke.IN_OPE_QUEUED_PKTS);
            sendv(pke);
            pke.clearBits(Pke.FLAGS, Pke.RNR_RETRANSMIT);
            ep.add(EfaRdmEp.RNR_QUEUED_PKT_CNT, -1);
            return true;
        });
    }

    @Upstream(value = "efa_rdm_pke_sendv", file = "prov/efa/src/rdm/efa_rdm_pke.c")
    private static void sendv(Pke pke) {
        EfaRdmEp ep = pke.endpoint();
        RemoteAddress remote = pke.peer().remote();
        QueuePair qp = BaseEp.qp(ep);
        ep.efa.heap.read(pke.peer().addressHandle(), EfaAh.IBV_AH);
        qp.postSend(pke.address(), remote, pke.read(), Segment.NONE);
        recordTxOpSubmitted(ep, pke);
    }

    @Upstream("efa_rdm_ep_record_tx_op_submitted")
    private static void recordTxOpSubmitted(EfaRdmEp ep, Pke pke) {
        Ope ope = pke.ope();
        pke.link(ope.peer().at(EfaRdmPeer.OUTSTANDING_TX_PKTS), Pke.IN_PEER_OUTSTANDING_TX_PKTS);
        ep.add(EfaRdmEp.OUTSTANDING_TX_OPS, 1);
        ope.add(Ope.OUTSTANDING_TX_OPS, 1);
    }
}
