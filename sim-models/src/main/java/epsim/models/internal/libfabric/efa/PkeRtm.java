package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.util.UtilRxEntry;
import epsim.models.internal.libfabric.util.UtilSrx;

/** Puts a peer's requests back in the order in which it sent them, and matches each with a receive. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_pke_rtm.c")
final class PkeRtm {
    private PkeRtm() {}

    @Upstream("efa_rdm_pke_handle_rtm_rta_recv")
    static void handleRtmRtaRecv(Pke pke) {
        EfaRdmPeer peer = pke.peer();
        if (pke.get(Pke.MSG_ID) != peer.get(EfaRdmPeer.EXP_MSG_ID)) {
            pke.cloneInto(Pke.AllocType.OOO_POOL).link(peer.at(EfaRdmPeer.ROBUF_PENDING), 0);
            return;
        }
        procRtm(pke);
        procPendingItemsInRobuf(peer);
    }

    @Upstream(value = "efa_rdm_peer_proc_pending_items_in_robuf", file = "prov/efa/src/rdm/efa_rdm_peer.c")
    private static void procPendingItemsInRobuf(EfaRdmPeer peer) {
        Efa efa = peer.efa;
        while (true) {
            long expected = peer.add(EfaRdmPeer.EXP_MSG_ID, 1);
            long next = efa.dlist.findFirstMatch(
                    peer.at(EfaRdmPeer.ROBUF_PENDING),
                    Pke.ENTRY,
                    waiting -> efa.heap.read(waiting, Pke.MSG_ID) == expected);
            if (next == 0) {
                return;
            }
            Pke pke = new Pke(efa, next);
            pke.unlink(0);
            procRtm(pke);
        }
    }

    private static void procRtm(Pke pke) {
        if (pke.tag().isPresent()) {
            procTagrtm(pke);
        } else {
            procMsgrtm(pke);
        }
    }

    @Upstream("efa_rdm_pke_proc_tagrtm")
    private static void procTagrtm(Pke pke) {
        matchOrQueue(pke);
    }

    @Upstream("efa_rdm_pke_proc_msgrtm")
    private static void procMsgrtm(Pke pke) {
        matchOrQueue(pke);
    }

    private static void matchOrQueue(Pke pke) {
        EfaRdmEp ep = pke.endpoint();
        UtilSrx srx = ep.peerSrx();
        UtilRxEntry entry = srx.getMsg(pke.peer().fiAddr(), pke.tag(), pke.get(Pke.MSG_LENGTH));
        if (entry == null) {
            throw ep.efa.abort("it cannot queue an unexpected message");
        }
        Ope rxe = Ope.allocRxe(ep, pke.peer());
        if (rxe == null) {
            throw ep.efa.abort("it has no rxe for a message");
        }
        rxe.set(Ope.TOTAL_LEN, pke.get(Pke.MSG_LENGTH));
        if (!entry.isUnexpected()) {
            EfaRdmSrx.updateRxe(entry, rxe);
            procMatchedRtm(pke, rxe);
            return;
        }
        Pke waiting = pke.cloneInto(Pke.AllocType.UNEXP_POOL);
        waiting.set(Pke.OPE, rxe.address());
        rxe.set(Ope.STATE, Ope.RXE_UNEXP);
        rxe.set(Ope.UNEXP_PKT, waiting.address());
        rxe.set(Ope.PEER_RXE, entry.address());
        entry.set(UtilRxEntry.PEER_CONTEXT, waiting.address());
        srx.queueMsg(entry);
    }

    @Upstream("efa_rdm_pke_proc_matched_rtm")
    static void procMatchedRtm(Pke pke, Ope rxe) {
        if (pke.type() == Message.Type.EAGER_RTM) {
            PkeNonreq.copyPayloadToOpe(pke, rxe);
            return;
        }
        rxe.set(Ope.TX_ID, pke.get(Pke.SEND_ID));
        rxe.add(Ope.BYTES_RECEIVED, pke.get(Pke.SEG_LENGTH));
        PkeNonreq.copyPayloadToOpe(pke, rxe);
        rxe.set(Ope.STATE, Ope.RXE_RECV);
        PkePost.postCtsOrQueue(rxe);
    }
}
