package epsim.models.internal.libfabric.rxm;

import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.fabric.Completion;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.util.UtilCq;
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
            int error = handleComp(new RxmBuffer(heap, completion.context()));
            if (error != 0) {
                cqWriteErrorAll(Errno.of(error));
            }
        }
        return result;
    }

    @Upstream("rxm_handle_comp")
    private int handleComp(RxmBuffer buffer) {
        long state = buffer.get(RxmBuffer.STATE);
        if (state == RxmBuffer.TX) {
            ep.sends.finish(buffer);
        } else if (state == RxmBuffer.RX) {
            RxmPacket.Type type = buffer.packet().type();
            if (type == RxmPacket.Type.UNKNOWN) {
                return Errno.EINVAL.result();
            }
            if (type != RxmPacket.Type.RNDV_READ_DONE) {
                return ep.receives().onMessage(buffer);
            }
            ep.rendezvous.handleRdDone(buffer);
        } else if (state == RxmBuffer.RNDV_TX) {
            buffer.set(RxmBuffer.STATE, RxmBuffer.RNDV_READ_DONE_WAIT);
        } else if (state == RxmBuffer.RNDV_READ) {
            buffer.ep().rendezvous.sendRdDone(buffer);
        } else if (state == RxmBuffer.RNDV_READ_DONE_SENT) {
            buffer.ep().rendezvous.rxFinish(buffer);
        }
        return 0;
    }

    /** A receive buffer that failed is not posted again. */
    @Upstream("rxm_handle_comp_error")
    private void handleCompError(RxmBuffer buffer, Errno error) {
        long state = buffer.get(RxmBuffer.STATE);
        if (state == RxmBuffer.TX) {
            ep.sends.fail(buffer, error);
        } else if (state == RxmBuffer.RX) {
            ep.pools().freeReceive(buffer);
        } else if (state == RxmBuffer.RNDV_TX) {
            ep.rendezvous.fail(buffer, error);
        } else if (state == RxmBuffer.RNDV_READ || state == RxmBuffer.RNDV_READ_DONE_SENT) {
            buffer.ep().rendezvous.fail(buffer, error);
        } else {
            cqWriteErrorAll(Errno.EOPBADSTATE);
        }
    }

    @Upstream("rxm_cq_write_error_all")
    private void cqWriteErrorAll(Errno error) {
        ep.boundCq(true, UtilCq.class).writeError(0, 0, error, false);
        ep.boundCq(false, UtilCq.class).writeError(0, 0, error, false);
    }
}
