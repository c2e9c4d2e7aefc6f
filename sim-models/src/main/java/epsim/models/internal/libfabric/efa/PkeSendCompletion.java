package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Status;
import java.util.function.Consumer;

/** What becomes of a packet, and of its ope, once the device has sent it or given up. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_pke_cmd.c")
final class PkeSendCompletion {
    private PkeSendCompletion() {}

    @Upstream("efa_rdm_pke_handle_send_completion")
    static void handleSendCompletion(Pke pke) {
        complete(pke, PkeSendCompletion::handleByType);
    }

    /** Counts the packet and releases it, before and after {@code handler} or both after it. */
    static void complete(Pke pke, Consumer<Pke> handler) {
        EfaRdmEp ep = pke.endpoint();
        if (ep.efa.has(EfaFix.COUNT_BEFORE_COMPLETION)) {
            recordTxOpCompleted(ep, pke);
        }
        handler.accept(pke);
        if (!ep.efa.has(EfaFix.COUNT_BEFORE_COMPLETION)) {
            recordTxOpCompleted(ep, pke);
        }
        pke.releaseTx();
    }

    private static void handleByType(Pke pke) {
        if (pke.get(Pke.PEER) == 0) {
            return;
        }
        Message.Type type = pke.type();
        if (type.containsData() && pke.hasAny(Pke.HDR_FLAGS, Message.DELIVERY_COMPLETE)) {
            releaseIfAcknowledged(pke.ope());
            return;
        }
        switch (type) {
            case HANDSHAKE -> pke.ope().txeRelease();
            case CTS, RTR -> handleCtsSendCompletion(pke);
            case CTSDATA -> handleCtsdataSendCompletion(pke);
            case EAGER_RTM -> handleEagerRtmSendCompletion(pke);
            case LONGCTS_RTM -> handleLongctsRtmSendCompletion(pke);
            case EAGER_RTW -> OpeCompletion.handleSendCompleted(pke.ope());
            case MEDIUM_RTM, LONGCTS_RTW, READRSP -> countAcknowledged(pke);
            case LONGREAD_RTM -> releaseIfAcknowledged(pke.ope());
            case EOR -> handleEorSendCompletion(pke.ope());
            case RECEIPT -> handleReceiptSendCompletion(pke.ope());
            case READ_NACK, READ_CONTEXT, WRITE_CONTEXT, DATAGRAM -> {}
        }
    }

    /** Only the builds that keep a txe after its receipt or EOR set that flag. */
    static void releaseIfAcknowledged(Ope txe) {
        if (txe.isDrainedAfter(Ope.REMOTE_ACK_RECEIVED)) {
            txe.txeRelease();
        }
    }

    @Upstream(value = "efa_rdm_pke_handle_cts_send_completion", file = "prov/efa/src/rdm/efa_rdm_pke_nonreq.c")
    private static void handleCtsSendCompletion(Pke pke) {
        if (pke.efa.has(EfaFix.RXE_OUTLIVES_ITS_PACKETS)) {
            Ope ope = pke.ope();
            if (ope.isDrainedAfter(Ope.RECV_COMPLETED) && (ope.isTxe() || !ope.has(Ope.ACK_IN_FLIGHT))) {
                ope.release();
            }
        }
    }

    @Upstream(value = "efa_rdm_pke_handle_eor_send_completion", file = "prov/efa/src/rdm/efa_rdm_pke_nonreq.c")
    private static void handleEorSendCompletion(Ope rxe) {
        if (rxe.get(Ope.BYTES_COPIED) == rxe.get(Ope.TOTAL_LEN)) {
            rxe.rxeRelease();
        } else {
            rxe.clearBits(Ope.INTERNAL_FLAGS, Ope.ACK_IN_FLIGHT);
        }
    }

    @Upstream(value = "efa_rdm_pke_handle_receipt_send_completion", file = "prov/efa/src/rdm/efa_rdm_pke_nonreq.c")
    private static void handleReceiptSendCompletion(Ope rxe) {
        rxe.clearBits(Ope.INTERNAL_FLAGS, Ope.ACK_IN_FLIGHT);
        if (!rxe.efa.has(EfaFix.RXE_OUTLIVES_ITS_PACKETS) || rxe.get(Ope.OUTSTANDING_TX_OPS) == 0) {
            rxe.rxeRelease();
        }
    }

    @Upstream(value = "efa_rdm_pke_handle_ctsdata_send_completion", file = "prov/efa/src/rdm/efa_rdm_pke_nonreq.c")
    private static void handleCtsdataSendCompletion(Pke pke) {
        if (!pke.hasAny(Pke.FLAGS, Pke.DC_LONGCTS_DATA)) {
            countAcknowledged(pke);
        } else if (pke.efa.has(EfaFix.LAST_DATA_RELEASES_SEND)) {
            releaseIfAcknowledged(pke.ope());
        }
    }

    @Upstream(value = "efa_rdm_pke_handle_eager_rtm_send_completion", file = "prov/efa/src/rdm/efa_rdm_pke_rtm.c")
    private static void handleEagerRtmSendCompletion(Pke pke) {
        OpeCompletion.handleSendCompleted(pke.ope());
    }

    @Upstream(value = "efa_rdm_pke_handle_longcts_rtm_send_completion", file = "prov/efa/src/rdm/efa_rdm_pke_rtm.c")
    private static void handleLongctsRtmSendCompletion(Pke pke) {
        countAcknowledged(pke);
    }

    private static void countAcknowledged(Pke pke) {
        Ope txe = pke.ope();
        if (txe.add(Ope.BYTES_ACKED, pke.get(Pke.SEG_LENGTH)) == txe.get(Ope.TOTAL_LEN)) {
            OpeCompletion.handleSendCompleted(txe);
        }
    }

    @Upstream("efa_rdm_pke_handle_tx_error")
    static void handleTxError(Pke pke, Status status) {
        EfaRdmEp ep = pke.endpoint();
        recordTxOpCompleted(ep, pke);
        if (pke.get(Pke.PEER) == 0) {
            pke.releaseTx();
            return;
        }
        Ope ope = pke.ope();
        boolean refused = status == Status.RECEIVER_NOT_READY;
        if (ep.efa.has(EfaFix.LOST_REQUEST_FREES_HELD_OPS)) {
            noteLostRequest(pke.peer(), status);
        }
        Errno error = status == Status.INVALID_LKEY ? Errno.EINVAL : Errno.ECONNABORTED;
        long type = ope.get(Ope.TYPE);
        if (type == Ope.TXE) {
            handleTxeError(ep, ope, pke, refused);
        } else if (type != Ope.RXE) {
            throw ep.efa.abort("a failed packet's op is neither a send nor a receive");
        } else if (refused) {
            PkePost.queueRnrPkt(ep, pke);
        } else if (ep.efa.has(EfaFix.LOST_ACK_IS_NO_ERROR) && pke.type().isAck()) {
            handleByType(pke);
            pke.releaseTx();
        } else {
            OpeCompletion.rxeHandleError(ope, error);
            pke.releaseTx();
        }
    }

    private static void noteLostRequest(EfaRdmPeer peer, Status status) {
        if (status == Status.PEER_GONE) {
            peer.setBits(EfaRdmPeer.FLAGS, EfaRdmPeer.LOST);
        } else if (!peer.endpoint().domain().attributes().resourceManagement()) {
            peer.clearBits(EfaRdmPeer.FLAGS, EfaRdmPeer.REQ_SENT);
        }
    }

    private static void handleTxeError(EfaRdmEp ep, Ope txe, Pke pke, boolean refused) {
        if (pke.type() == Message.Type.HANDSHAKE) {
            if (refused) {
                pke.peer().queueHandshake(ep);
            } else if (!ep.efa.has(EfaFix.HANDSHAKE_IGNORES_LOST_PEER)) {
                throw ep.efa.abort("a peer does not respond to its handshake");
            }
            pke.releaseTx();
            txe.txeRelease();
        } else if (!refused) {
            OpeCompletion.txeHandleError(txe, Errno.ECONNABORTED);
            pke.releaseTx();
        } else if (ep.domain().attributes().resourceManagement()) {
            PkePost.queueRnrPkt(ep, pke);
        } else {
            if (!txe.hasAny(Ope.INTERNAL_FLAGS, Ope.WRITTEN_RNR_CQ_ERR_ENTRY)) {
                txe.setBits(Ope.INTERNAL_FLAGS, Ope.WRITTEN_RNR_CQ_ERR_ENTRY);
                OpeCompletion.txeHandleError(txe, Errno.ENORX);
            }
            pke.releaseTx();
            if (txe.get(Ope.OUTSTANDING_TX_OPS) == 0) {
                txe.txeRelease();
            }
        }
    }

    @Upstream(value = "efa_rdm_ep_record_tx_op_completed", file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
    static void recordTxOpCompleted(EfaRdmEp ep, Pke pke) {
        Ope ope = pke.ope();
        if (pke.get(Pke.PEER) != 0) {
            pke.unlink(Pke.IN_PEER_OUTSTANDING_TX_PKTS);
        }
        ep.add(EfaRdmEp.OUTSTANDING_TX_OPS, -1);
        if (ope.address() != 0) {
            ope.add(Ope.OUTSTANDING_TX_OPS, -1);
            if (ep.efa.has(EfaFix.CLOSE_WAITS_FOR_ACKS_ONLY) && pke.type().isAck()) {
                ep.efa.dlist.remove(ope.address(), Ope.ACK_LIST_ENTRY);
            }
        }
    }
}
