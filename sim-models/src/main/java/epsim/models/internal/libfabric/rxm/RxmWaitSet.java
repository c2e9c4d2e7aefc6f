package epsim.models.internal.libfabric.rxm;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Channel;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.api.CoreProvider.MsgCq;
import epsim.models.internal.libfabric.api.CoreProvider.MsgQueue;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.util.FidList;

/** The core's queues that {@code ofi_wait_add_fid} put into the wait object of a CQ or counter. Upstream never takes one out. */
final class RxmWaitSet {
    private final boolean exists;
    private final OfiLock lock;
    private final Channel<CoreQueue> queues;

    /** A CQ or a counter. */
    interface Owner {
        FidList endpoints();

        RxmWaitSet waitSet();
    }

    /** A queue that an rxm endpoint has in the core provider. */
    private record CoreQueue(RxmEp ep, MsgQueue queue) {
        boolean trywait() {
            return queue instanceof MsgCq ? trywaitCq() : trywaitEq();
        }

        @Upstream(value = "rxm_ep_trywait_cq", file = "prov/rxm/src/rxm_ep.c")
        private boolean trywaitCq() {
            queue.touch();
            ep.lock().lock();
            boolean mayBlock = queue.trywait();
            ep.lock().unlock();
            return mayBlock;
        }

        @Upstream(value = "rxm_ep_trywait_eq", file = "prov/rxm/src/rxm_ep.c")
        private boolean trywaitEq() {
            queue.touch();
            return queue.trywait();
        }
    }

    /** It stays empty unless its owner was opened with a wait object. */
    RxmWaitSet(RxmDomain domain, String owner, long lockAddress, boolean exists) {
        this.exists = exists;
        lock = domain.version().plainLock(domain.sim(), owner + ".wait.lock", lockAddress);
        queues = domain.sim().channel();
    }

    void add(RxmEp ep, MsgQueue queue) {
        change(() -> queues.add(new CoreQueue(ep, queue)));
    }

    /** All of {@code close-leaves-wait-objects}. */
    void remove(RxmEp ep) {
        change(() -> queues.removeIf(queue -> queue.ep().equals(ep)));
    }

    private void change(Runnable change) {
        if (exists) {
            lock.lock();
            change.run();
            lock.unlock();
        }
    }

    /** Asks each queue whether the caller may block. */
    @CanIgnoreReturnValue
    boolean trywait() {
        lock.lock();
        boolean mayBlock = queues.snapshot().stream().allMatch(CoreQueue::trywait);
        lock.unlock();
        return mayBlock;
    }

    boolean isReady() {
        return queues.snapshot().stream().anyMatch(each -> each.queue().isReady());
    }
}
