package epsim.models.internal.libfabric.efa.direct;

import epsim.core.Cell;
import epsim.core.Mutex;
import epsim.models.internal.libfabric.efa.device.DeviceQueue;
import epsim.models.internal.libfabric.efa.device.WorkCompletion;

/** A poll through rdma-core, which holds a spinlock from the first entry to the end. */
final class VerbsPoll extends DevicePoll {
    private final Mutex lock;

    /** Whether the lock belongs to an open poll that no thread is working on. A real spinlock has no owner. */
    private final Cell suspended;

    /** Whether the entry that the poll stands at still has its place in a work queue. */
    private final Cell holdsRequest;

    VerbsPoll(DirectCq cq) {
        super(cq);
        lock = cq.domain.sim().spinlock(cq.name() + ".ibv_cq.lock");
        suspended = cq.domain.sim().cell(0);
        holdsRequest = cq.domain.sim().cell(0);
    }

    @Override
    int start() {
        DeviceQueue queue = cq.deviceQueue();
        lock.lock();
        int result = advance(queue);
        if (result != AT_ENTRY) {
            lock.unlock();
        }
        return result;
    }

    @Override
    int next() {
        giveBackRequest();
        return advance(cq.deviceQueue());
    }

    @Override
    void end() {
        giveBackRequest();
        lock.unlock();
    }

    private int advance(DeviceQueue queue) {
        WorkCompletion raw = queue.poll();
        WorkCompletion entry = raw == null ? null : queue.decode(raw);
        holdsRequest.set(entry != null && entry.equals(raw) && hasRequest(entry) ? 1 : 0);
        if (entry == null) {
            return raw == null ? EMPTY : STALE;
        }
        moveTo(entry);
        cq.set(DirectCq.WR_ID, entry.request());
        return AT_ENTRY;
    }

    private void giveBackRequest() {
        if (holdsRequest.get() != 0 && qpOfEntry() != 0) {
            ((VerbsQueues) endpointOfEntry().dataPath).giveBack(DataPath.Side.of(entry()));
        }
        holdsRequest.set(0);
    }

    @Override
    void suspend() {
        suspended.set(1);
        lock.unlock();
    }

    @Override
    void resume() {
        if (suspended.get() != 0) {
            lock.lock();
            suspended.set(0);
        }
    }

    @Override
    void beforeQpDestruct(long qp) {
        if (cq.fabric.has(EfaDirectFix.CLOSE_ENDS_OPEN_POLL) && suspended.get() != 0) {
            resume();
            if (qpOfEntry() != qp) {
                CqStaging.handleError(cq, endpointOfEntry());
            }
            endPoll();
        }
    }

    /**
     * The caller holds the CQ's {@code ep_list_lock}, without which nobody can end a suspended poll. So that poll's hold of
     * the lock is as good as the caller's own.
     */
    void awaitEndOfPoll() {
        resume();
        lock.lock();
        lock.unlock();
    }
}
