package epsim.models.internal.libfabric.efa.direct;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.efa.BaseEp;
import epsim.models.internal.libfabric.efa.EfaBaseEp;
import java.util.List;

/** {@code efa_data_path_direct_qp}: an endpoint's work queues as the provider keeps them, inside its {@code efa_qp}. */
@Upstream(file = "prov/efa/src/efa_data_path_direct.c")
final class RingQueues implements DataPath {
    private static final Field GENERATION = Struct.named("qp_gen_table").field("slot");

    private final DirectEp ep;
    private final Heap heap;

    RingQueues(DirectEp ep) {
        this.ep = ep;
        heap = ep.efa.heap;
    }

    @Override
    public int initialize(long qp) {
        if (ep.efa.sim.faultPoint(EfaDirectProvider.RING_QUERY_FAILS, "efadv_query_qp_wqs")) {
            BaseEp.giveUpQp(ep, ep.fabric.has(EfaDirectFix.FAILED_QUERY_KEEPS_LOCK));
            // Upstream passes on rdma-core's positive number, which the application takes for a failure too.
            return Errno.EINVAL.result();
        }
        return initializeWorkQueues(qp);
    }

    /** Upstream ignores what the two initializations return. */
    @Upstream("efa_data_path_direct_qp_initialize")
    private int initializeWorkQueues(long qp) {
        boolean checks = ep.fabric.has(EfaDirectFix.WORK_QUEUE_FAILURE_CHECKED);
        for (Side side : List.of(Side.RECEIVE, Side.SEND)) {
            if (!WorkQueue.in(heap, qp, side).initialize(side.length(ep.efa.settings), ep) && checks) {
                BaseEp.qpDestruct(ep, qp);
                ep.set(EfaBaseEp.QP, 0);
                return Errno.ENOMEM.result();
            }
        }
        return 0;
    }

    @Override
    public void enable(long qp) {
        if (ep.fabric.has(EfaDirectFix.QP_GENERATIONS)) {
            long slot = ep.fabric.qpGenerations + (long) BaseEp.qp(ep).number() * Long.BYTES;
            long generation = heap.add(slot, GENERATION, 1);
            for (Side side : Side.values()) {
                WorkQueue.in(heap, qp, side).setGeneration(generation);
            }
        }
    }

    @Override
    @Upstream("efa_data_path_direct_qp_finalize")
    public void finish(long qp) {
        for (Side side : Side.values()) {
            WorkQueue.in(heap, qp, side).finish();
        }
    }

    @Override
    public long take(Side side, long wrId) {
        WorkQueue queue = WorkQueue.in(heap, ep.get(EfaBaseEp.QP), side);
        return queue.isFull() ? FULL : queue.takeRequestId(wrId);
    }
}
