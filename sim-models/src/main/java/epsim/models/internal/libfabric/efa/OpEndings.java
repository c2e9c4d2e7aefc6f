package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.fabric.Errno;

/** How an op ends for the application. One that fails is reported, but lives until its endpoint or peer goes. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ope.c")
final class OpEndings {
    private OpEndings() {}

    @Upstream("efa_rdm_ope_handle_send_completed")
    static void completeSend(Op txe) {
        if (!txe.efa.has(EfaFix.RELEASE_UNLINKS_OPE)) {
            txe.unlinkIfSending();
        }
        reportSend(txe);
        txe.releaseTxe();
    }

    @Upstream("efa_rdm_txe_report_completion")
    private static void reportSend(Op txe) {
        txe.efa.sim.note(() -> txe + " completes");
        txe.endpoint().sendCq().write(txe.get(Op.CONTEXT), txe.get(Op.TOTAL_LENGTH), false);
    }

    @Upstream("efa_rdm_ope_handle_recv_completed")
    static void completeReceive(Op rxe) {
        reportReceive(rxe);
        if (rxe.efa.has(EfaFix.RXE_OUTLIVES_ITS_PACKETS)) {
            rxe.setBits(Op.FLAGS, Op.RECEIVE_COMPLETED);
            releaseOnceDrained(rxe);
        } else {
            rxe.releaseRxe();
        }
    }

    static void releaseOnceDrained(Op rxe) {
        if (rxe.hasAny(Op.FLAGS, Op.RECEIVE_COMPLETED) && rxe.get(Op.OUTSTANDING) == 0) {
            rxe.releaseRxe();
        }
    }

    @Upstream("efa_rdm_rxe_report_completion")
    private static void reportReceive(Op rxe) {
        rxe.efa.sim.note(() -> rxe + " completes");
        EfaCq cq = rxe.endpoint().receiveCq();
        long length = rxe.get(Op.TOTAL_LENGTH);
        if (rxe.get(Op.BUFFER_LENGTH) < length) {
            cq.writeError(rxe.get(Op.CONTEXT), length, Errno.ETRUNC, false);
        } else {
            cq.write(rxe.get(Op.CONTEXT), length, false);
        }
    }

    /** Runs once for each packet of the op that fails. */
    @Upstream("efa_rdm_txe_handle_error")
    static void failSend(Op txe, Errno error) {
        EfaCq cq = txe.endpoint().sendCq();
        if (txe.get(Op.STATE) == Op.STATE_ERROR) {
            return;
        }
        txe.efa.sim.note(() -> "a packet of " + txe + " has failed");
        txe.unlinkIfSending();
        if (txe.efa.has(EfaFix.OPE_ERROR_STATE)) {
            txe.set(Op.STATE, Op.STATE_ERROR);
        }
        txe.abandonQueue();
        txe.releaseQueuedPackets();
        cq.writeError(txe.get(Op.CONTEXT), 0, error, false);
    }

    @Upstream("efa_rdm_rxe_handle_error")
    static void failReceive(Op rxe, Errno error) {
        EfaCq cq = rxe.endpoint().receiveCq();
        if (rxe.get(Op.STATE) == Op.STATE_ERROR) {
            return;
        }
        rxe.efa.sim.note(() -> "a CTS of " + rxe + " has failed");
        if (rxe.efa.has(EfaFix.OPE_ERROR_STATE)) {
            rxe.unlinkIfSending();
            rxe.set(Op.STATE, Op.STATE_ERROR);
        }
        rxe.releaseQueuedPackets();
        rxe.abandonQueue();
        cq.writeError(rxe.get(Op.CONTEXT), 0, error, false);
    }
}
