package epsim.models.internal.libfabric.efa;

import epsim.core.Finding;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.api.BufferContents;

/** Handles the packets that a peer has sent. An id in a header is an index into the pool of opes, and is not checked. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_pke_nonreq.c")
final class PkeNonreq {
    private PkeNonreq() {}

    @Upstream(value = "efa_rdm_pke_proc_received", file = "prov/efa/src/rdm/efa_rdm_pke_cmd.c")
    static void procReceived(Pke pke) {
        switch (pke.type()) {
            case HANDSHAKE -> handleHandshakeRecv(pke);
            case CTS -> handleCtsRecv(pke);
            case CTSDATA -> handleCtsdataRecv(pke);
            case EAGER_RTM, LONGCTS_RTM -> PkeRtm.handleRtmRtaRecv(pke);
            case DATAGRAM -> throw procReceivedOfNoType(pke.efa);
        }
    }

    /** The default case of that switch, which asserts, and in a release build aborts. */
    @Upstream(value = "efa_rdm_pke_proc_received", file = "prov/efa/src/rdm/efa_rdm_pke_cmd.c")
    static RuntimeException procReceivedOfNoType(Efa efa) {
        throw efa.sim.fail(Finding.Kind.ASSERTION, "Invalid packet type encountered");
    }

    @Upstream("efa_rdm_pke_handle_handshake_recv")
    private static void handleHandshakeRecv(Pke pke) {
        pke.peer().setBits(EfaRdmPeer.FLAGS, EfaRdmPeer.HANDSHAKE_RECEIVED);
        pke.releaseRx();
    }

    @Upstream("efa_rdm_pke_handle_cts_recv")
    private static void handleCtsRecv(Pke pke) {
        EfaRdmEp ep = pke.endpoint();
        Ope txe = new Ope(ep.efa, ep.pools.opePool().getIbuf((int) pke.get(Pke.SEND_ID)));
        txe.set(Ope.RX_ID, pke.get(Pke.RECV_ID));
        txe.set(Ope.WINDOW, pke.get(Pke.SEG_LENGTH));
        pke.releaseRx();
        if (txe.get(Ope.STATE) != Ope.OPE_SEND) {
            ep.efa.sim.note(() -> "CTS: " + txe + " enters state SEND");
            txe.set(Ope.STATE, Ope.OPE_SEND);
            ep.efa.dlist.insertTail(txe.address(), Ope.ENTRY, ep.work().opeLongctsSendList());
            EpProgress.enqueueProgressList(ep);
        }
    }

    @Upstream("efa_rdm_pke_handle_ctsdata_recv")
    private static void handleCtsdataRecv(Pke pke) {
        EfaRdmEp ep = pke.endpoint();
        Ope rxe = new Ope(ep.efa, ep.pools.opePool().getIbuf((int) pke.get(Pke.RECV_ID)));
        if (ep.efa.has(EfaFix.REMOVAL_FAILS_RECEIVES)
                && rxe.get(Ope.STATE) == Ope.OPE_ERR
                && rxe.peer().address() == 0) {
            pke.releaseRx();
        } else {
            procCtsdata(pke, rxe);
        }
    }

    @Upstream("efa_rdm_pke_proc_ctsdata")
    private static void procCtsdata(Pke pke, Ope rxe) {
        long length = pke.get(Pke.SEG_LENGTH);
        boolean isLast = rxe.add(Ope.BYTES_RECEIVED, length) == rxe.get(Ope.TOTAL_LEN);
        rxe.add(Ope.WINDOW, -length);
        copyPayloadToOpe(pke, rxe);
        if (!isLast && rxe.get(Ope.WINDOW) == 0) {
            PkePost.postCtsOrQueue(rxe);
        }
    }

    /** Copies what fits into the application's buffer, and releases the packet. */
    @Upstream(value = "efa_rdm_pke_copy_payload_to_ope", file = "prov/efa/src/rdm/efa_rdm_pke_utils.c")
    static void copyPayloadToOpe(Pke pke, Ope rxe) {
        long offset = pke.get(Pke.SEG_OFFSET);
        long fits = Math.min(pke.get(Pke.SEG_LENGTH), rxe.get(Ope.CQ_ENTRY_LEN) - offset);
        if (fits > 0) {
            BufferContents.copyIn(rxe.efa.heap, rxe.get(Ope.IOV_BASE), offset, fits, pke.get(Pke.PAYLOAD));
        }
        handleDataCopied(pke, rxe);
    }

    @Upstream(value = "efa_rdm_pke_handle_data_copied", file = "prov/efa/src/rdm/efa_rdm_pke_cmd.c")
    private static void handleDataCopied(Pke pke, Ope rxe) {
        long copied = rxe.add(Ope.BYTES_COPIED, pke.get(Pke.SEG_LENGTH));
        pke.releaseRx();
        if (copied == rxe.get(Ope.TOTAL_LEN)) {
            OpeCompletion.handleRecvCompleted(rxe);
        }
    }
}
