package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.fabric.Errno;

/** How an ope ends for the application. One that fails is reported, but lives until its endpoint or peer goes. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ope.c")
final class OpeCompletion {
    private OpeCompletion() {}

    @Upstream("efa_rdm_ope_handle_send_completed")
    static void handleSendCompleted(Ope txe) {
        if (!txe.efa.has(EfaFix.RELEASE_UNLINKS_OPE) && txe.get(Ope.STATE) == Ope.OPE_SEND) {
            txe.efa.dlist.remove(txe.address(), Ope.ENTRY);
        }
        txeReportCompletion(txe);
        txe.txeRelease();
    }

    @Upstream("efa_rdm_txe_report_completion")
    private static void txeReportCompletion(Ope txe) {
        txe.efa.sim.note(() -> txe + " completes");
        txe.endpoint().sendCq().write(txe.get(Ope.OP_CONTEXT), txe.get(Ope.TOTAL_LEN), false);
    }

    @Upstream("efa_rdm_ope_handle_recv_completed")
    static void handleRecvCompleted(Ope rxe) {
        rxeReportCompletion(rxe);
        if (rxe.efa.has(EfaFix.RXE_OUTLIVES_ITS_PACKETS)) {
            rxe.setBits(Ope.INTERNAL_FLAGS, Ope.RECV_COMPLETED);
            releaseOnceDrained(rxe);
        } else {
            rxe.rxeRelease();
        }
    }

    static void releaseOnceDrained(Ope rxe) {
        if (rxe.hasAny(Ope.INTERNAL_FLAGS, Ope.RECV_COMPLETED) && rxe.get(Ope.OUTSTANDING_TX_OPS) == 0) {
            rxe.rxeRelease();
        }
    }

    @Upstream("efa_rdm_rxe_report_completion")
    private static void rxeReportCompletion(Ope rxe) {
        rxe.efa.sim.note(() -> rxe + " completes");
        EfaRdmCq cq = rxe.endpoint().receiveCq();
        long length = rxe.get(Ope.TOTAL_LEN);
        if (rxe.get(Ope.CQ_ENTRY_LEN) < length) {
            cq.writeError(rxe.get(Ope.OP_CONTEXT), length, Errno.ETRUNC, false);
        } else {
            cq.write(rxe.get(Ope.OP_CONTEXT), length, false);
        }
    }

    /** Runs for each packet that fails. Without the error state, a second failure unlinks the txe again. */
    @Upstream("efa_rdm_txe_handle_error")
    static void txeHandleError(Ope txe, Errno error) {
        Efa efa = txe.efa;
        EfaRdmCq cq = txe.endpoint().sendCq();
        if (txe.get(Ope.STATE) == Ope.OPE_ERR) {
            return;
        }
        efa.sim.note(() -> "a packet of " + txe + " has failed");
        if (txe.get(Ope.STATE) == Ope.OPE_SEND) {
            efa.dlist.remove(txe.address(), Ope.ENTRY);
        }
        if (efa.has(EfaFix.OPE_ERROR_STATE)) {
            txe.set(Ope.STATE, Ope.OPE_ERR);
        }
        if (txe.hasAny(Ope.INTERNAL_FLAGS, Ope.QUEUED_FLAGS)) {
            efa.dlist.remove(txe.address(), Ope.QUEUED_ENTRY);
            txe.clearBits(Ope.INTERNAL_FLAGS, efa.has(EfaFix.CLEAR_QUEUED_FLAGS) ? Ope.QUEUED_FLAGS : 0);
        }
        txe.releaseQueuedPkts();
        cq.writeError(txe.get(Ope.OP_CONTEXT), 0, error, false);
    }

    @Upstream("efa_rdm_rxe_handle_error")
    static void rxeHandleError(Ope rxe, Errno error) {
        Efa efa = rxe.efa;
        EfaRdmCq cq = rxe.endpoint().receiveCq();
        if (rxe.get(Ope.STATE) == Ope.OPE_ERR) {
            return;
        }
        efa.sim.note(() -> "a CTS of " + rxe + " has failed");
        if (efa.has(EfaFix.OPE_ERROR_STATE)) {
            if (rxe.get(Ope.STATE) == Ope.OPE_SEND) {
                efa.dlist.remove(rxe.address(), Ope.ENTRY);
            }
            rxe.set(Ope.STATE, Ope.OPE_ERR);
        }
        rxe.releaseQueuedPkts();
        if (rxe.hasAny(Ope.INTERNAL_FLAGS, Ope.QUEUED_FLAGS)) {
            efa.dlist.remove(rxe.address(), Ope.QUEUED_ENTRY);
            rxe.clearBits(Ope.INTERNAL_FLAGS, efa.has(EfaFix.CLEAR_QUEUED_FLAGS) ? Ope.QUEUED_FLAGS : 0);
        }
        cq.writeError(rxe.get(Ope.OP_CONTEXT), 0, error, false);
    }
}
