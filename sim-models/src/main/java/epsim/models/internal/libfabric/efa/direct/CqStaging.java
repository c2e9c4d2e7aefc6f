package epsim.models.internal.libfabric.efa.direct;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.WorkCompletion;

/** Moves the device's completions into the util CQ, and counts them. Every read did so before 2.3.1. */
@Upstream(file = "prov/efa/src/efa_cq.c")
final class CqStaging {
    static final int NO_LIMIT = -1;

    private CqStaging() {}

    /** Returns whether the device's queue was found empty. A poll also stops at its limit, and after the first error. */
    @CanIgnoreReturnValue
    static boolean poll(DirectCq cq, int limit) {
        return cq.fabric.has(EfaDirectFix.POLL_STATE_IN_CQ) ? pollWithStateInCq(cq, limit) : pollAtOnce(cq, limit);
    }

    /** 2.1.0 and 2.2.0. */
    @Upstream("efa_cq_poll_ibv_cq")
    private static boolean pollAtOnce(DirectCq cq, int limit) {
        DevicePoll poll = cq.poll;
        int result = poll.start();
        boolean started = result == DevicePoll.AT_ENTRY;
        for (int handled = 1; result == DevicePoll.AT_ENTRY && handle(cq) && handled != limit; handled++) {
            result = poll.next();
        }
        poll.reportIfStale(result);
        if (started) {
            poll.end();
        }
        return result == DevicePoll.EMPTY;
    }

    /** From 2.3.0. It goes on with a poll that a read has left open, whose entry may be of a QP that is gone by now. */
    @Upstream("efa_cq_poll_ibv_cq")
    private static boolean pollWithStateInCq(DirectCq cq, int limit) {
        DevicePoll poll = cq.poll;
        int handled = 0;
        for (poll.startPoll(); poll.isAvailable(); poll.nextPoll()) {
            boolean skips = cq.fabric.has(EfaDirectFix.DRAIN_SKIPS_DESTROYED_QP) && poll.qpOfEntry() == 0;
            if (!skips && (!handle(cq) || ++handled == limit)) {
                break;
            }
        }
        long result = cq.get(DirectCq.POLL_ERR);
        poll.endPoll();
        return result == DevicePoll.EMPTY;
    }

    /** Returns false if the entry is an error. */
    private static boolean handle(DirectCq cq) {
        DirectEp ep = cq.poll.endpointOfEntry();
        WorkCompletion entry = cq.poll.entry();
        if (entry.failed()) {
            handleError(cq, ep);
            return false;
        }
        CqEntry read = CqEntry.readDataEntry(cq);
        if (entry instanceof WorkCompletion.Sent) {
            handleTxCompletion(cq, ep, read);
        } else {
            handleRxCompletion(cq, ep, read);
        }
        if (read.kind() != null) {
            ep.cntrInc(read.kind());
        }
        return true;
    }

    @Upstream("efa_cq_handle_tx_completion")
    private static void handleTxCompletion(DirectCq cq, DirectEp ep, CqEntry read) {
        if (read.isReported()) {
            DirectOpe.release(ep, cq.get(DirectCq.WR_ID));
            ep.boundCq(true, DirectCq.class).write(read.context(), read.length(), false);
        }
    }

    /** Also stands for {@code efa_cq_proc_ibv_recv_rdma_with_imm_completion}, which does the same for a peer's write. */
    @Upstream("efa_cq_handle_rx_completion")
    private static void handleRxCompletion(DirectCq cq, DirectEp ep, CqEntry read) {
        if (read.isReported()) {
            DirectOpe.release(ep, cq.get(DirectCq.WR_ID));
            if (cq.domain.attributes().sourceAddresses()) {
                CqEntry.lookUpSender(ep, cq.poll.entry());
            }
            ep.boundCq(false, DirectCq.class).write(read.context(), read.length(), false);
        }
    }

    @Upstream("efa_cq_handle_error")
    static void handleError(DirectCq cq, DirectEp ep) {
        CqEntry read = CqEntry.fillErrEntry(cq, ep);
        DirectOpe.release(ep, cq.get(DirectCq.WR_ID));
        if (read.kind() != null) {
            ep.cntrIncErr(read.kind());
        }
        cq.writeError(read.context(), read.length(), CqEntry.errorOf(cq.poll.entry()), false);
    }
}
