package epsim.models.internal.libfabric.efa;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.efa.device.QueuePair;
import epsim.models.internal.libfabric.efa.device.RemoteAddress;
import epsim.models.internal.libfabric.efa.device.Segment;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;

/** Posts packets to the device: new ones, refused ones and handshakes. A method that returns false has met {@code -FI_EAGAIN}. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
final class PkePost {
    private static final int MAX_QUEUED_BEFORE_HANDSHAKE = 16;
    private static final Transfer NOTHING = new Transfer(0, 0, Transfer.ANY_ADDRESS, OptionalLong.empty(), 0);

    private PkePost() {}

    @Upstream("efa_rdm_ep_post_handshake")
    static boolean postHandshake(EfaRdmEp ep, EfaRdmPeer peer) {
        return postInternal(ep, peer, Message.HANDSHAKE);
    }

    /** A peer sends its handshake when it has had any request, so this sends one unless another is under way. */
    @CanIgnoreReturnValue
    @Upstream("efa_rdm_ep_trigger_handshake")
    private static boolean triggerHandshake(EfaRdmEp ep, EfaRdmPeer peer) {
        if (peer.hasAny(EfaRdmPeer.FLAGS, EfaRdmPeer.HANDSHAKE_RECEIVED | EfaRdmPeer.REQ_SENT)) {
            return true;
        }
        boolean posted = postInternal(ep, peer, Message.HANDSHAKE_REQUEST);
        if (posted) {
            peer.setBits(EfaRdmPeer.FLAGS, EfaRdmPeer.REQ_SENT);
        }
        return posted;
    }

    /** Such a packet has a txe of its own, from the pool that the application's sends use. */
    private static boolean postInternal(EfaRdmEp ep, EfaRdmPeer peer, Message message) {
        Ope txe = Ope.allocTxe(ep, peer, NOTHING, Ope.OP_WRITE, Set.of());
        if (txe == null) {
            return false;
        }
        txe.set(Ope.INTERNAL_FLAGS, Ope.INTERNAL | Ope.NO_COMPLETION | Ope.NO_COUNTER);
        Pke pke = OpePost.prepare(ep, txe, message);
        if (pke == null) {
            txe.txeRelease();
            return false;
        }
        sendv(pke);
        return true;
    }

    /** For our {@code lost-request-frees-held-ops}. Returns the error of an operation that waits for the handshake. */
    static int askAgain(EfaRdmPeer peer) {
        if (peer.hasAny(EfaRdmPeer.FLAGS, EfaRdmPeer.LOST)) {
            return Errno.ECONNABORTED.result();
        }
        triggerHandshake(peer.endpoint(), peer);
        return OpePost.AGAIN;
    }

    /** Holds back an operation whose protocol depends on what the peer can do. Returns 0 or a negative error. */
    @Upstream("efa_rdm_ep_enforce_handshake_for_txe")
    static int enforceHandshakeForTxe(Ope txe) {
        EfaRdmEp ep = txe.endpoint();
        if (txe.peer().hasAny(EfaRdmPeer.FLAGS, EfaRdmPeer.LOST)) {
            return Errno.ECONNABORTED.result();
        }
        if (!triggerHandshake(ep, txe.peer())
                || txe.hasAny(Ope.FI_FLAGS, Ope.INJECT)
                || Long.compareUnsigned(ep.get(EfaRdmEp.QUEUED_BEFORE_HANDSHAKE_CNT), MAX_QUEUED_BEFORE_HANDSHAKE)
                        >= 0) {
            return OpePost.AGAIN;
        }
        if (ep.efa.has(EfaFix.HELD_RDMA_RESUMES)) {
            txe.set(Ope.RDMA_SUBMITTED, 0);
        }
        txe.enqueue(Ope.QUEUED_BEFORE_HANDSHAKE);
        ep.add(EfaRdmEp.QUEUED_BEFORE_HANDSHAKE_CNT, 1);
        return 0;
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
            if (pke.type() == Message.Type.WRITE_CONTEXT) {
                write(pke);
            } else {
                sendv(pke);
            }
            pke.clearBits(Pke.FLAGS, Pke.RNR_RETRANSMIT);
            ep.add(EfaRdmEp.RNR_QUEUED_PKT_CNT, -1);
            return true;
        });
    }

    @Upstream(value = "efa_rdm_pke_sendv", file = "prov/efa/src/rdm/efa_rdm_pke.c")
    static void sendv(Pke pke) {
        submit(pke, (qp, remote) -> {
            long region = pke.ope().get(Ope.DESC);
            Segment payload = region == 0 || !pke.type().containsData()
                    ? Segment.NONE
                    : new Segment(0, 0, EfaMr.lkey(pke.efa, region));
            qp.postSend(pke.address(), remote, pke.read(), payload);
        });
    }

    @Upstream(value = "efa_rdm_pke_read", file = "prov/efa/src/rdm/efa_rdm_pke.c")
    static void read(Pke pke) {
        submit(pke, (qp, remote) -> qp.postRead(pke.address(), remote, localMemory(pke), pke.get(Pke.SEG_OFFSET)));
    }

    @Upstream(value = "efa_rdm_pke_write", file = "prov/efa/src/rdm/efa_rdm_pke.c")
    static void write(Pke pke) {
        boolean immediate = pke.ope().hasAny(Ope.FI_FLAGS, Message.REMOTE_DATA);
        submit(pke, (qp, remote) -> qp.postWrite(pke.address(), remote, localMemory(pke), immediate));
    }

    /** The bytes of an inject are in the packet. The cache of registrations keeps a buffer's key valid. */
    private static Segment localMemory(Pke pke) {
        Ope ope = pke.ope();
        long start = ope.hasAny(Ope.FI_FLAGS, Ope.INJECT) ? 0 : ope.get(Ope.IOV_BASE) + pke.get(Pke.SEG_OFFSET);
        return new Segment(start, pke.get(Pke.SEG_LENGTH), ope.get(Ope.LKEY));
    }

    private static void submit(Pke pke, BiConsumer<QueuePair, RemoteAddress> post) {
        EfaRdmEp ep = pke.endpoint();
        RemoteAddress remote = pke.peer().remote();
        QueuePair qp = BaseEp.qp(ep);
        ep.efa.heap.read(pke.peer().addressHandle(), EfaAh.IBV_AH);
        post.accept(qp, remote);
        recordTxOpSubmitted(ep, pke);
    }

    @Upstream("efa_rdm_ep_record_tx_op_submitted")
    private static void recordTxOpSubmitted(EfaRdmEp ep, Pke pke) {
        Ope ope = pke.ope();
        pke.link(ope.peer().at(EfaRdmPeer.OUTSTANDING_TX_PKTS), Pke.IN_PEER_OUTSTANDING_TX_PKTS);
        ep.add(EfaRdmEp.OUTSTANDING_TX_OPS, 1);
        ope.add(Ope.OUTSTANDING_TX_OPS, 1);
        if (ep.efa.has(EfaFix.CLOSE_WAITS_FOR_ACKS_ONLY) && pke.type().isAck()) {
            ep.efa.dlist.insertTail(ope.address(), Ope.ACK_LIST_ENTRY, ep.at(EfaRdmEp.POSTED_ACK_LIST));
        }
    }
}
