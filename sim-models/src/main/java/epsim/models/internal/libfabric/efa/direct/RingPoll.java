package epsim.models.internal.libfabric.efa.direct;

import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.DeviceQueue;
import epsim.models.internal.libfabric.efa.device.WorkCompletion;

/** {@code efa_data_path_direct_cq}: the provider reads the device's ring itself, and finds each request in its own tables. */
@Upstream(file = "prov/efa/src/efa_data_path_direct_entry.h")
final class RingPoll extends DevicePoll {
    private final Heap heap;

    /** The ring is a mapping of rdma-core's, whose address the provider keeps for itself. */
    private final long buffer;

    RingPoll(DirectCq cq) {
        super(cq);
        heap = cq.domain.efa.heap;
        buffer = heap.global(Long.BYTES, cq.name() + ".ring");
    }

    @Override
    void queueCreated() {
        heap.attach(buffer, cq.deviceQueue());
    }

    @Override
    void queueDestroyed() {
        heap.attach(buffer, "unmapped");
    }

    @Override
    @Upstream("efa_data_path_direct_start_poll")
    int start() {
        WorkCompletion entry = heap.attached(buffer, DeviceQueue.class).poll();
        moveTo(entry);
        if (entry == null) {
            return EMPTY;
        }
        long qp = qpOfEntry();
        cq.set(DirectCq.CUR_QP, qp);
        WorkQueue queue = qp != 0 && hasRequest(entry) ? WorkQueue.in(heap, qp, DataPath.Side.of(entry)) : null;
        // Before fdf1c173b every generation is 0.
        if (qp == 0 || (queue != null && !queue.hasGenerationOf(entry.request()))) {
            cq.set(DirectCq.CUR_WQ, 0);
            return STALE;
        }
        cq.set(DirectCq.CUR_WQ, queue == null ? 0 : queue.address());
        cq.set(DirectCq.WR_ID, queue == null ? 0 : queue.wrIdOf(entry.request()));
        return AT_ENTRY;
    }

    @Override
    @Upstream("efa_data_path_direct_next_poll")
    int next() {
        giveBackRequest();
        return start();
    }

    @Override
    @Upstream("efa_data_path_direct_end_poll")
    void end() {
        if (hasEntry()) {
            giveBackRequest();
        }
    }

    private void giveBackRequest() {
        long queue = cq.get(DirectCq.CUR_WQ);
        if (queue != 0) {
            new WorkQueue(heap, queue).putBack(entry().request());
        }
    }

    /** {@code efa_cq_invalidate_cur_wq}. */
    @Override
    void beforeQpDestruct(long qp) {
        if (cq.fabric.has(EfaDirectFix.CLOSE_CLEARS_CURRENT_WQ) && cq.get(DirectCq.CUR_QP) == qp) {
            cq.set(DirectCq.CUR_WQ, 0);
        }
    }
}
