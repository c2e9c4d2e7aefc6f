package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.efa.device.Message;

/** How an ope ends for the application. One that fails is reported, but lives until its endpoint or peer goes. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ope.c")
final class OpeCompletion {
    private OpeCompletion() {}

    @Upstream("efa_rdm_ope_handle_send_completed")
    static void handleSendCompleted(Ope txe) {
        if (!txe.efa.has(EfaFix.RELEASE_UNLINKS_OPE) && txe.get(Ope.STATE) == Ope.OPE_SEND) {
            txe.efa.dlist.remove(txe.address(), Ope.ENTRY);
        }
        if (txe.get(Ope.OP) == Ope.OP_READ_RSP) {
            txe.rxeRelease();
        } else {
            txeReportCompletion(txe);
            txe.txeRelease();
        }
    }

    @Upstream("efa_rdm_txe_report_completion")
    static void txeReportCompletion(Ope txe) {
        EfaRdmEp ep = txe.endpoint();
        if (!txe.has(Ope.NO_COMPLETION)) {
            txe.efa.sim.note(() -> txe + " completes");
            ep.sendCq().write(txe.get(Ope.OP_CONTEXT), txe.get(Ope.TOTAL_LEN), false);
        }
        if (!txe.has(Ope.NO_COUNTER)) {
            ep.cntrInc(txEvent(txe));
        }
        silence(txe);
    }

    /** Keeps an operation that the application has heard the end of from being reported again. */
    static void silence(Ope txe) {
        boolean counterToo = txe.efa.has(EfaFix.INJECT_RAISES_COUNTER);
        txe.setBits(Ope.INTERNAL_FLAGS, Ope.NO_COMPLETION | (counterToo ? Ope.NO_COUNTER : 0));
    }

    private static Counter.Event txEvent(Ope txe) {
        return switch ((int) txe.get(Ope.OP)) {
            case Ope.OP_WRITE -> Counter.Event.WRITE;
            case Ope.OP_READ_REQ -> Counter.Event.READ;
            default -> Counter.Event.SEND;
        };
    }

    /** All the data of a receive, of an emulated read or of a peer's emulated write has been copied. */
    @Upstream("efa_rdm_ope_handle_recv_completed")
    static void handleRecvCompleted(Ope ope) {
        long op = ope.get(Ope.OP);
        if (op == Ope.OP_READ_REQ) {
            txeReportCompletion(ope);
        } else if (op != Ope.OP_WRITE || ope.hasAny(Ope.FI_FLAGS, Message.REMOTE_DATA)) {
            rxeReportCompletion(ope);
        }
        boolean outlives = ope.efa.has(EfaFix.RXE_OUTLIVES_ITS_PACKETS);
        if (outlives) {
            ope.setBits(Ope.INTERNAL_FLAGS, Ope.RECV_COMPLETED);
        }
        if (ope.has(Ope.DELIVERY_COMPLETE_REQUESTED)) {
            ope.setBits(Ope.INTERNAL_FLAGS, outlives ? Ope.ACK_IN_FLIGHT : 0);
            OpePost.postSendOrQueue(ope, Message.Type.RECEIPT);
        } else if (!ope.has(Ope.ACK_IN_FLIGHT) && (!outlives || ope.get(Ope.OUTSTANDING_TX_OPS) == 0)) {
            ope.release();
        }
    }

    @Upstream("efa_rdm_rxe_report_completion")
    private static void rxeReportCompletion(Ope rxe) {
        rxe.efa.sim.note(() -> rxe + " completes");
        EfaRdmEp ep = rxe.endpoint();
        long length = rxe.get(Ope.TOTAL_LEN);
        if (rxe.get(Ope.CQ_ENTRY_LEN) < length) {
            ep.receiveCq().writeError(rxe.get(Ope.OP_CONTEXT), length, Errno.ETRUNC, isPartOfMultiReceive(rxe));
            ep.cntrIncErr(Counter.Event.RECEIVE);
        } else {
            ep.receiveCq().write(rxe.get(Ope.OP_CONTEXT), length, isPartOfMultiReceive(rxe));
            ep.cntrInc(rxe.get(Ope.OP) == Ope.OP_WRITE ? Counter.Event.REMOTE_WRITE : Counter.Event.RECEIVE);
        }
    }

    private static boolean isPartOfMultiReceive(Ope rxe) {
        return rxe.hasAny(Ope.FI_FLAGS, Ope.MULTI_RECV);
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
        if (txe.isOnLongctsList()) {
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
        if (txe.has(Ope.INTERNAL)) {
            throw efa.abort("a peer does not take the request for its handshake");
        }
        if (!isSilenced(txe)) {
            txe.endpoint().cntrIncErr(txEvent(txe));
            cq.writeError(txe.get(Ope.OP_CONTEXT), 0, error, false);
        }
    }

    /** An inject has no completion either, but its error is reported. */
    private static boolean isSilenced(Ope txe) {
        if (!txe.efa.has(EfaFix.REFUSED_POST_HAS_NO_ERROR) || !txe.has(Ope.NO_COMPLETION)) {
            return false;
        }
        return txe.efa.has(EfaFix.INJECT_RAISES_COUNTER)
                ? txe.has(Ope.NO_COUNTER)
                : !txe.hasAny(Ope.FI_FLAGS, Ope.INJECT);
    }

    @Upstream("efa_rdm_rxe_handle_error")
    static void rxeHandleError(Ope rxe, Errno error) {
        Efa efa = rxe.efa;
        EfaRdmCq cq = rxe.endpoint().receiveCq();
        if (rxe.get(Ope.STATE) == Ope.OPE_ERR) {
            return;
        }
        efa.sim.note(() -> rxe + " has failed");
        stop(rxe);
        if (rxe.has(Ope.INTERNAL)) {
            throw efa.abort("it cannot finish a peer's write or read");
        }
        rxe.endpoint().cntrIncErr(Counter.Event.RECEIVE);
        cq.writeError(rxe.get(Ope.OP_CONTEXT), 0, error, isPartOfMultiReceive(rxe));
    }

    /** Takes a failed rxe off the lists of work. */
    static void stop(Ope rxe) {
        Efa efa = rxe.efa;
        if (rxe.get(Ope.STATE) == Ope.OPE_SEND) {
            efa.dlist.remove(rxe.address(), Ope.ENTRY);
        }
        if (efa.has(EfaFix.OPE_ERROR_STATE)) {
            rxe.set(Ope.STATE, Ope.OPE_ERR);
        }
        rxe.releaseQueuedPkts();
        if (rxe.hasAny(Ope.INTERNAL_FLAGS, Ope.QUEUED_FLAGS)) {
            efa.dlist.remove(rxe.address(), Ope.QUEUED_ENTRY);
            rxe.clearBits(Ope.INTERNAL_FLAGS, efa.has(EfaFix.CLEAR_QUEUED_FLAGS) ? Ope.QUEUED_FLAGS : 0);
        }
    }
}
