package epsim.models.internal.libfabric.efa.direct;

import epsim.core.Ref;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.efa.BaseEp;
import epsim.models.internal.libfabric.efa.EfaFix;
import epsim.models.internal.libfabric.efa.device.WorkCompletion;
import org.jspecify.annotations.Nullable;

/**
 * {@code efa_ibv_cq}: a poll of the device's queue, which stands at one entry at a time. From 2.3.0 the CQ remembers that a
 * poll is open, and from 2.3.1 a read that meets an error returns with it open.
 */
@Upstream(file = "prov/efa/src/efa_data_path_ops.h")
abstract sealed class DevicePoll permits VerbsPoll, RingPoll {
    /** The results of a step of a poll, which are positive as in rdma-core. */
    static final int AT_ENTRY = 0;

    static final int EMPTY = Errno.ENOENT.number();
    static final int STALE = Errno.EINVAL.number();

    final DirectCq cq;
    private final Ref<WorkCompletion> current;

    DevicePoll(DirectCq cq) {
        this.cq = cq;
        current = cq.domain.sim().ref();
    }

    /** {@code ibv_start_poll}. Only if it finds an entry is there a poll to end. */
    abstract int start();

    /** {@code ibv_next_poll}. */
    abstract int next();

    /** {@code ibv_end_poll}. */
    abstract void end();

    /** An endpoint of this CQ is about to destroy that {@code efa_qp}. */
    abstract void beforeQpDestruct(long qp);

    /** The device's queue has been made. */
    void queueCreated() {}

    void queueDestroyed() {}

    /** The call returns to the application with the poll open. */
    void suspend() {}

    /** A later call, perhaps of another thread, goes on with it. */
    void resume() {}

    /** The entry that the poll stands at. */
    final WorkCompletion entry() {
        WorkCompletion entry = current.get();
        // Like cur_cqe, it is NULL once another thread has polled past the last entry.
        return entry != null ? entry : cq.domain.efa.heap.attached(0, WorkCompletion.class);
    }

    final boolean hasEntry() {
        return current.get() != null;
    }

    final void moveTo(@Nullable WorkCompletion entry) {
        current.set(entry);
    }

    final boolean isOpen() {
        return cq.get(DirectCq.POLL_ACTIVE) != 0;
    }

    /** {@code efa_cq_wc_available}. */
    final boolean isAvailable() {
        return isOpen() && cq.get(DirectCq.POLL_ERR) == 0;
    }

    @Upstream("efa_cq_start_poll")
    final void startPoll() {
        if (isOpen()) {
            resume();
            return;
        }
        int result = start();
        cq.set(DirectCq.POLL_ERR, result);
        if (result == AT_ENTRY) {
            cq.set(DirectCq.POLL_ACTIVE, 1);
        }
        reportIfStale(result);
    }

    @Upstream("efa_cq_next_poll")
    final void nextPoll() {
        int result = next();
        cq.set(DirectCq.POLL_ERR, result);
        reportIfStale(result);
    }

    @Upstream("efa_cq_end_poll")
    final void endPoll() {
        if (isOpen()) {
            end();
        }
        cq.set(DirectCq.POLL_ACTIVE, 0);
        cq.set(DirectCq.POLL_ERR, 0);
    }

    final void reportIfStale(int result) {
        if (result == STALE) {
            cq.domain.sim().note(() -> "polls a CQE of a destroyed QP");
            if (!cq.domain.efa.has(EfaFix.IGNORE_STALE_COMPLETIONS)) {
                cq.writeError(0, 0, Errno.EINVAL, false);
            }
        }
    }

    /** The {@code efa_qp} that the provider's table has for the entry's number, or NULL. */
    final long qpOfEntry() {
        return BaseEp.qpOf(cq.domain, entry().queuePair().number());
    }

    /** The entry's endpoint. An empty slot of the table is followed too. */
    final DirectEp endpointOfEntry() {
        return BaseEp.endpointOf(cq.domain, entry().queuePair().number(), DirectEp.class);
    }

    /** A peer's write uses up no receive, and so has no request. */
    static boolean hasRequest(WorkCompletion entry) {
        return !(entry instanceof WorkCompletion.Written);
    }
}
