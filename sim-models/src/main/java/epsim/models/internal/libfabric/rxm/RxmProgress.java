package epsim.models.internal.libfabric.rxm;

import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.fabric.Completion;
import epsim.models.fabric.Errno;
import java.util.ArrayList;
import java.util.List;

/** Reads an endpoint's tcp CQ, and acts on each entry by the state of its buffer. The caller holds the lock. */
@Upstream(file = "prov/rxm/src/rxm_cq.c")
record RxmProgress(Heap heap, RxmEp ep) {
    private static final int COMPLETIONS_PER_READ = 32;

    @Upstream("rxm_ep_do_progress")
    void doProgress() {
        if (readAndHandle(COMPLETIONS_PER_READ) == Errno.EAGAIN.result() || ep.get(RxmEp.CONNECTING_CNT) != 0) {
            ep.connections.progress();
        }
    }

    @Upstream(value = "rxm_flush_msg_cq", file = "prov/rxm/src/rxm_conn.c")
    void flushMsgCq() {
        int result;
        do {
            result = readAndHandle(1);
        } while (result != Errno.EAGAIN.result());
    }

    private int readAndHandle(int count) {
        List<Completion> completions = new ArrayList<>();
        int result = ep.core.msgCq().read(count, completions::add);
        if (result == Errno.EAVAIL.result() && ep.core.msgCq().readError(completions::add) > 0) {
            Completion failed = completions.get(0);
            handleCompError(
                    new RxmBuffer(heap, failed.context()), failed.error().orElseThrow());
            return result;
        }
        for (Completion completion : completions) {
            int error = handleComp(completion);
            if (error != 0) {
                ep.reports.writeErrorAll(Errno.of(error));
            }
        }
        return result;
    }

    @Upstream("rxm_handle_comp")
    private int handleComp(Completion completion) {
        if (completion.context() == 0) {
            ep.reports.handleRemoteWrite(completion.length());
            return 0;
        }
        RxmBuffer buffer = new RxmBuffer(heap, completion.context());
        long state = buffer.get(RxmBuffer.STATE);
        if (state == RxmBuffer.RX) {
            return handlePacket(buffer);
        }
        if (state == RxmBuffer.TX || state == RxmBuffer.INJECT_TX || state == RxmBuffer.RMA) {
            ep.sends.finish(buffer);
        } else {
            ep.rendezvous.advance(buffer, state);
        }
        return 0;
    }

    private int handlePacket(RxmBuffer buffer) {
        return switch (buffer.packet().type()) {
            case EAGER, RNDV_REQUEST -> ep.receives().onMessage(buffer);
            case FIRST_SEGMENT, MIDDLE_SEGMENT, LAST_SEGMENT ->
                ep.version.has(RxmFix.RXM_UTIL_SRX)
                        ? new RxmSar(ep).handleSegment(buffer)
                        : new RxmQueueSar(ep).handleSegment(buffer);
            case RNDV_READ_DONE -> ep.rendezvous.handleRdDone(buffer);
            case RNDV_WRITE_DATA -> ep.rendezvous.handleWrData(buffer);
            case RNDV_WRITE_DONE -> ep.rendezvous.handleWrDone(buffer);
            case UNKNOWN -> Errno.EINVAL.result();
        };
    }

    /** A receive buffer that failed is not posted again. */
    @Upstream("rxm_handle_comp_error")
    private void handleCompError(RxmBuffer buffer, Errno error) {
        if (buffer.address() == 0 && ep.version.has(RxmFix.REMOTE_WRITE_ERROR_DROPPED)) {
            return;
        }
        long state = buffer.get(RxmBuffer.STATE);
        if (state == RxmBuffer.TX || state == RxmBuffer.INJECT_TX || state == RxmBuffer.RMA) {
            ep.sends.fail(buffer, error);
        } else if (state == RxmBuffer.RX) {
            ep.pools().freeReceive(buffer);
        } else if (state == RxmBuffer.RNDV_TX
                || state == RxmBuffer.RNDV_WRITE
                || state == RxmBuffer.RNDV_WRITE_DONE_SENT) {
            ep.rendezvous.fail(buffer, error);
        } else if (state == RxmBuffer.RNDV_READ
                || state == RxmBuffer.RNDV_READ_DONE_SENT
                || state == RxmBuffer.RNDV_WRITE_DATA_SENT) {
            buffer.ep().rendezvous.fail(buffer, error);
        } else {
            ep.reports.writeErrorAll(Errno.EOPBADSTATE);
        }
    }
}
