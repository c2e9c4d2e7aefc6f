package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.util.UtilRxEntry;
import epsim.models.internal.libfabric.util.UtilSrx;

/** Matches a peer's messages with receives, in the order in which it sent them. A result is 0 or a negative error. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_pke_rtm.c")
final class PkeRtm {
    private PkeRtm() {}

    @Upstream("efa_rdm_pke_handle_rtm_rta_recv")
    static void handleRtmRtaRecv(Pke pke) {
        EfaRdmPeer peer = pke.peer();
        if (pke.type() == Message.Type.MEDIUM_RTM && joinsItsMessage(pke)) {
            return;
        }
        boolean hasHadItsTurn = pke.hasAny(Pke.HDR_FLAGS, Message.READ_NACK);
        if (!hasHadItsTurn && PeerReorder.reorderMsg(peer, pke)) {
            return;
        }
        if (procRtm(pke) != 0 && !peer.efa.has(EfaFix.FAILED_MESSAGE_SLIDES_WINDOW)) {
            return;
        }
        if (!hasHadItsTurn) {
            PeerReorder.slide(peer);
        }
        PeerReorder.procPendingItemsInRobuf(peer);
    }

    /** Whether another packet of this medium message has come before, and has an rxe. */
    private static boolean joinsItsMessage(Pke pke) {
        Ope rxe = RxeMap.lookup(pke);
        if (rxe.address() == 0) {
            return false;
        }
        if (rxe.get(Ope.STATE) == Ope.RXE_MATCHED) {
            procMatchedMulreqRtm(pke, rxe);
        } else {
            new Pke(pke.efa, rxe.get(Ope.UNEXP_PKT)).append(pke.cloneInto(Pke.AllocType.UNEXP_POOL));
        }
        return true;
    }

    static int procRtm(Pke pke) {
        return pke.tag().isPresent() ? procTagrtm(pke) : procMsgrtm(pke);
    }

    @Upstream("efa_rdm_pke_proc_tagrtm")
    private static int procTagrtm(Pke pke) {
        return matchOrQueue(pke, Ope.OP_TAGGED);
    }

    @Upstream("efa_rdm_pke_proc_msgrtm")
    private static int procMsgrtm(Pke pke) {
        return matchOrQueue(pke, Ope.OP_MSG);
    }

    private static int matchOrQueue(Pke pke, int op) {
        EfaRdmEp ep = pke.endpoint();
        if (pke.hasAny(Pke.HDR_FLAGS, Message.READ_NACK)) {
            Ope refused = RxeMap.lookup(pke);
            if (refused.address() == 0 && ep.efa.has(EfaFix.FALLBACK_CHECKS_ITS_RECEIVE)) {
                throw ep.efa.abort("it has no receive for a message that it could not read");
            }
            return refused.get(Ope.STATE) == Ope.RXE_MATCHED ? procMatchedOrFail(pke, refused) : 0;
        }
        UtilSrx srx = ep.peerSrx();
        UtilRxEntry entry = srx.getMsg(pke.peer().fiAddr(), pke.tag(), pke.get(Pke.MSG_LENGTH));
        if (entry == null) {
            throw ep.efa.abort("it cannot queue an unexpected message");
        }
        Ope rxe = Ope.allocRxe(ep, pke.peer(), op);
        if (rxe == null) {
            throw ep.efa.abort("it has no rxe for a message");
        }
        rxe.set(Ope.TOTAL_LEN, pke.get(Pke.MSG_LENGTH));
        rxe.set(Ope.MSG_ID, pke.get(Pke.MSG_ID));
        if (pke.type() == Message.Type.MEDIUM_RTM) {
            RxeMap.insert(rxe);
        }
        if (!entry.isUnexpected()) {
            EfaRdmSrx.updateRxe(entry, rxe);
            return procMatchedOrFail(pke, rxe);
        }
        Pke waiting = pke.cloneInto(Pke.AllocType.UNEXP_POOL);
        waiting.set(Pke.OPE, rxe.address());
        rxe.set(Ope.STATE, Ope.RXE_UNEXP);
        rxe.set(Ope.UNEXP_PKT, waiting.address());
        rxe.set(Ope.PEER_RXE, entry.address());
        entry.set(UtilRxEntry.PEER_CONTEXT, waiting.address());
        srx.queueMsg(entry);
        return 0;
    }

    /** What each caller of {@link #procMatchedRtm} does. */
    static int procMatchedOrFail(Pke pke, Ope rxe) {
        int result = procMatchedRtm(pke, rxe);
        if (result != 0) {
            OpeCompletion.rxeHandleError(rxe, Errno.of(result));
            pke.releaseRx();
            rxe.rxeRelease();
        }
        return result;
    }

    @Upstream("efa_rdm_pke_proc_matched_rtm")
    private static int procMatchedRtm(Pke pke, Ope rxe) {
        Message.Type type = pke.type();
        rxe.set(Ope.TX_ID, pke.get(Pke.SEND_ID));
        if (type == Message.Type.LONGREAD_RTM) {
            return procMatchedLongreadRtm(pke, rxe);
        }
        if (pke.hasAny(Pke.HDR_FLAGS, Message.DELIVERY_COMPLETE)) {
            rxe.setBits(Ope.INTERNAL_FLAGS, Ope.DELIVERY_COMPLETE_REQUESTED);
        }
        switch (type) {
            case EAGER_RTM -> PkeNonreq.copyPayloadToOpe(pke, rxe);
            case MEDIUM_RTM -> procMatchedMulreqRtm(pke, rxe);
            default -> PkeNonreq.beginLongcts(pke, rxe);
        }
        return 0;
    }

    @Upstream("efa_rdm_pke_proc_matched_mulreq_rtm")
    private static void procMatchedMulreqRtm(Pke first, Ope rxe) {
        first.unchain(pke -> {
            if (rxe.add(Ope.BYTES_RECEIVED, pke.get(Pke.SEG_LENGTH)) == rxe.get(Ope.TOTAL_LEN)) {
                RxeMap.remove(rxe);
            }
            PkeNonreq.copyPayloadToOpe(pke, rxe);
        });
    }

    @Upstream("efa_rdm_pke_proc_matched_longread_rtm")
    private static int procMatchedLongreadRtm(Pke pke, Ope rxe) {
        int result = OpeRdma.postRemoteReadOrQueue(rxe);
        if (result == Errno.ENOMR.result()) {
            // efa_rdm_pke_post_remote_read_or_nack: the sender is to offer the message again, by long-CTS.
            RxeMap.insert(rxe);
            OpePost.postSendOrQueue(rxe, Message.Type.READ_NACK);
            result = 0;
        }
        if (result == 0 || !pke.efa.has(EfaFix.FAILED_READ_KEEPS_PACKET)) {
            pke.releaseRx();
        }
        return result;
    }
}
