package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Finding;
import epsim.core.Upstream;
import epsim.models.fabric.RemoteAccess;
import epsim.models.internal.libfabric.api.BufferContents;
import epsim.models.internal.libfabric.efa.device.Message;
import org.jspecify.annotations.Nullable;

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
            case READRSP -> handleReadrspRecv(pke);
            case EOR -> handleEorRecv(pke);
            case RECEIPT -> handleReceiptRecv(pke);
            case EAGER_RTM, MEDIUM_RTM, LONGCTS_RTM, LONGREAD_RTM -> PkeRtm.handleRtmRtaRecv(pke);
            case EAGER_RTW -> PkeRma.handleEagerRtwRecv(pke);
            case LONGCTS_RTW -> PkeRma.handleLongctsRtwRecv(pke);
            case RTR -> PkeRma.handleRtrRecv(pke);
            // The model's peers can always read, and so send no NACK.
            case READ_NACK, READ_CONTEXT, WRITE_CONTEXT, DATAGRAM -> throw procReceivedOfNoType(pke.efa);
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
        Ope ope = opeNamed(pke, Pke.SEND_ID);
        if (ope == null) {
            return;
        }
        // For the rxe of an emulated read this overwrites the rxe's own id, as upstream does.
        ope.set(Ope.RX_ID, pke.get(Pke.RECV_ID));
        ope.set(Ope.WINDOW, pke.get(Pke.SEG_LENGTH));
        pke.releaseRx();
        if (ope.get(Ope.STATE) != Ope.OPE_SEND) {
            pke.efa.sim.note(() -> "CTS: " + ope + " enters state SEND");
            ope.joinLongctsList();
        }
    }

    /** Null, with the packet released, only for an ope that our {@code removal-fails-receives} has abandoned. */
    private static @Nullable Ope opeNamed(Pke pke, Field id) {
        Ope ope = new Ope(pke.efa, pke.endpoint().pools.opePool().getIbuf((int) pke.get(id)));
        if (pke.efa.has(EfaFix.REMOVAL_FAILS_RECEIVES)
                && ope.get(Ope.STATE) == Ope.OPE_ERR
                && ope.peer().address() == 0) {
            pke.releaseRx();
            return null;
        }
        return ope;
    }

    @Upstream("efa_rdm_pke_handle_ctsdata_recv")
    private static void handleCtsdataRecv(Pke pke) {
        Ope ope = opeNamed(pke, Pke.RECV_ID);
        if (ope != null) {
            procCtsdata(pke, ope);
        }
    }

    @Upstream("efa_rdm_pke_handle_readrsp_recv")
    private static void handleReadrspRecv(Pke pke) {
        Ope txe = opeNamed(pke, Pke.RECV_ID);
        if (txe != null) {
            txe.set(Ope.RX_ID, pke.get(Pke.SEND_ID));
            procCtsdata(pke, txe);
        }
    }

    @Upstream("efa_rdm_pke_handle_eor_recv")
    private static void handleEorRecv(Pke pke) {
        pke.endpoint().rdmDomain().countReadMessages(-1);
        Ope txe = opeNamed(pke, Pke.SEND_ID);
        if (txe == null) {
            return;
        }
        long total = txe.get(Ope.TOTAL_LEN);
        if (txe.add(Ope.BYTES_ACKED, total) == total) {
            OpeCompletion.txeReportCompletion(txe);
            if (pke.efa.has(EfaFix.RXE_OUTLIVES_ITS_PACKETS)) {
                txe.setBits(Ope.INTERNAL_FLAGS, Ope.REMOTE_ACK_RECEIVED);
                PkeSendCompletion.releaseIfAcknowledged(txe);
            } else {
                txe.txeRelease();
            }
        }
        pke.releaseRx();
    }

    @Upstream("efa_rdm_pke_handle_receipt_recv")
    private static void handleReceiptRecv(Pke pke) {
        Efa efa = pke.efa;
        Ope txe = opeNamed(pke, Pke.SEND_ID);
        if (txe == null) {
            return;
        }
        if (efa.has(EfaFix.SEND_OUTLIVES_ITS_RECEIPT)) {
            OpeCompletion.txeReportCompletion(txe);
            if (efa.has(EfaFix.RECEIPT_UNLINKS_SEND) && txe.get(Ope.STATE) == Ope.OPE_SEND) {
                efa.dlist.remove(txe.address(), Ope.ENTRY);
            }
            txe.setBits(Ope.INTERNAL_FLAGS, Ope.REMOTE_ACK_RECEIVED);
            PkeSendCompletion.releaseIfAcknowledged(txe);
        } else {
            OpeCompletion.handleSendCompleted(txe);
        }
        pke.releaseRx();
    }

    /** Takes the data that came with a long request, and asks for more. */
    static void beginLongcts(Pke pke, Ope rxe) {
        rxe.add(Ope.BYTES_RECEIVED, pke.get(Pke.SEG_LENGTH));
        copyPayloadToOpe(pke, rxe);
        rxe.set(Ope.STATE, Ope.RXE_RECV);
        OpePost.postSendOrQueue(rxe, Message.Type.CTS);
    }

    @Upstream("efa_rdm_pke_proc_ctsdata")
    private static void procCtsdata(Pke pke, Ope rxe) {
        long length = pke.get(Pke.SEG_LENGTH);
        boolean isLast = rxe.add(Ope.BYTES_RECEIVED, length) == rxe.get(Ope.TOTAL_LEN);
        rxe.add(Ope.WINDOW, -length);
        copyPayloadToOpe(pke, rxe);
        if (!isLast && rxe.get(Ope.WINDOW) == 0) {
            OpePost.postSendOrQueue(rxe, Message.Type.CTS);
        }
    }

    /** Copies what fits into the application's buffer, and releases the packet. */
    @Upstream(value = "efa_rdm_pke_copy_payload_to_ope", file = "prov/efa/src/rdm/efa_rdm_pke_utils.c")
    static void copyPayloadToOpe(Pke pke, Ope rxe) {
        long offset = pke.get(Pke.SEG_OFFSET);
        long fits = Math.min(pke.get(Pke.SEG_LENGTH), rxe.get(Ope.CQ_ENTRY_LEN) - offset);
        RemoteAccess target = fits > 0 ? rxe.target() : null;
        if (target != null) {
            rxe.efa.heap.read(rxe.get(Ope.DESC), EfaMr.IFACE);
            target.copy(offset, fits);
        } else if (fits > 0) {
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
