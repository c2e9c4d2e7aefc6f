package epsim.models.internal.libfabric.efa;

import com.google.common.math.LongMath;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.efa.device.Message;
import java.math.RoundingMode;
import java.util.function.Consumer;

/** An ope's RDMA requests: those of an application's read or write, and the read that fetches a long message. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ope.c")
final class OpeRdma {
    private OpeRdma() {}

    /** {@code efa_rdm_ope_prepare_to_post_read}, and its twin for writes. */
    static void prepare(Ope ope, int segments) {
        ope.set(Ope.IOV_COUNT, segments);
        ope.set(Ope.RDMA_TOTAL_LEN, ope.get(Ope.TOTAL_LEN));
        ope.set(Ope.RDMA_SUBMITTED, 0);
        ope.set(Ope.RDMA_COMPLETED, 0);
    }

    @Upstream("efa_rdm_ope_post_read")
    static int postRead(Ope ope) {
        return ope.tryFillDesc() ? postSegments(ope, Message.Type.READ_CONTEXT, PkePost::read) : Errno.ENOMR.result();
    }

    @Upstream("efa_rdm_ope_post_remote_write")
    static int postRemoteWrite(Ope txe) {
        if (txe.hasAny(Ope.FI_FLAGS, Ope.INJECT)) {
            txe.efa.heap.readRange(txe.get(Ope.IOV_BASE), txe.get(Ope.TOTAL_LEN));
        } else if (!txe.tryFillDesc()) {
            return OpePost.AGAIN;
        }
        return postSegments(txe, Message.Type.WRITE_CONTEXT, PkePost::write);
    }

    /** Those that were posted stay with the device when a later one finds the queue full. */
    private static int postSegments(Ope ope, Message.Type context, Consumer<Pke> post) {
        EfaRdmEp ep = ope.endpoint();
        long total = ope.get(Ope.RDMA_TOTAL_LEN);
        long each = LongMath.divide(total, Math.max(1, ope.get(Ope.IOV_COUNT)), RoundingMode.CEILING);
        long offset = ope.get(Ope.RDMA_SUBMITTED);
        do {
            Message header = Message.reply(context, 0, 0, offset, Math.min(each, total - offset));
            boolean full = ep.get(EfaRdmEp.OUTSTANDING_TX_OPS) == ep.efa.settings.transmitQueue();
            Pke pke = full ? null : OpePost.prepare(ep, ope, header);
            if (pke == null) {
                return OpePost.AGAIN;
            }
            post.accept(pke);
            offset += header.length();
            ope.set(Ope.RDMA_SUBMITTED, offset);
        } while (offset < total);
        return 0;
    }

    /** Fetches a long message. A buffer that is too short is an error here, where other protocols fill it. */
    @Upstream("efa_rdm_ope_post_remote_read_or_queue")
    static int postRemoteReadOrQueue(Ope rxe) {
        if (rxe.get(Ope.CQ_ENTRY_LEN) < rxe.get(Ope.TOTAL_LEN)) {
            return Errno.ETRUNC.result();
        }
        prepare(rxe, 1);
        if (rxe.efa.has(EfaFix.REMOVAL_FAILS_RECEIVES)) {
            rxe.set(Ope.LKEY, rxe.efa.adapter.keys().register());
        }
        int result = postRead(rxe);
        if (result == OpePost.AGAIN) {
            rxe.enqueue(Ope.QUEUED_READ);
            return 0;
        }
        return result;
    }

    @Upstream(value = "efa_rdm_pke_handle_rma_completion", file = "prov/efa/src/rdm/efa_rdm_pke_nonreq.c")
    static void handleRmaCompletion(Pke pke) {
        if (pke.efa.has(EfaFix.RDMA_IGNORES_REMOVED_PEER) && pke.get(Pke.PEER) == 0) {
            return;
        }
        if (pke.type() == Message.Type.READ_CONTEXT) {
            handleRmaReadCompletion(pke);
        } else if (isLast(pke)) {
            finish(pke.ope(), EfaFix.PARTIAL_WRITE_KEEPS_TXE);
        }
    }

    @Upstream(value = "efa_rdm_pke_handle_rma_read_completion", file = "prov/efa/src/rdm/efa_rdm_pke_nonreq.c")
    private static void handleRmaReadCompletion(Pke pke) {
        Ope ope = pke.ope();
        if (!isLast(pke)) {
            return;
        }
        if (ope.isTxe()) {
            finish(ope, EfaFix.PARTIAL_READ_KEEPS_TXE);
            return;
        }
        OpePost.postSendOrQueue(ope, Message.Type.EOR);
        ope.setBits(Ope.INTERNAL_FLAGS, Ope.ACK_IN_FLIGHT);
        long bytes = ope.get(Ope.RDMA_COMPLETED);
        ope.add(Ope.BYTES_RECEIVED, bytes);
        if (ope.add(Ope.BYTES_COPIED, bytes) == ope.get(Ope.TOTAL_LEN)) {
            OpeCompletion.handleRecvCompleted(ope);
        }
    }

    private static boolean isLast(Pke pke) {
        Ope ope = pke.ope();
        return ope.add(Ope.RDMA_COMPLETED, pke.get(Pke.SEG_LENGTH)) == ope.get(Ope.RDMA_TOTAL_LEN);
    }

    /** With {@code guard}, a txe that has no completion is not counted either, although an inject is such a one. */
    private static void finish(Ope txe, EfaFix guard) {
        boolean isGuarded = txe.efa.has(guard) && !txe.efa.has(EfaFix.INJECT_RAISES_COUNTER);
        if (!isGuarded || !txe.has(Ope.NO_COMPLETION)) {
            OpeCompletion.txeReportCompletion(txe);
        }
        txe.txeRelease();
    }
}
