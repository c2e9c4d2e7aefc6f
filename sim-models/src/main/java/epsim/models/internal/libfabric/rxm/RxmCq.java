package epsim.models.internal.libfabric.rxm;

import epsim.core.Channel;
import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.api.CoreProvider.MsgCq;
import epsim.models.internal.libfabric.api.CoreProvider.MsgQueue;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilCq;
import org.jspecify.annotations.Nullable;

/** {@code rxm_cq}. */
@Upstream(file = "prov/rxm/src/rxm_cq.c")
final class RxmCq extends UtilCq {
    private static final Struct CQ = UtilCq.extend("rxm_cq");
    private static final Field WAIT_LOCK = CQ.field("wait.lock");

    private final RxmVersion version;
    private final OfiLock waitLock;

    /** The core's queues that {@code ofi_wait_add_fid} put into the wait object. Upstream never takes one out. */
    private final Channel<CoreQueue> coreQueues;

    /** A queue that an rxm endpoint has in the core provider. */
    record CoreQueue(RxmEp ep, MsgQueue queue) {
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

    private RxmCq(RxmDomain domain, long address, String name, Attributes attributes) {
        super(domain, address, name, attributes);
        version = domain.fabric.version();
        waitLock = domain.version().plainLock(sim, name + ".wait.lock", at(WAIT_LOCK));
        coreQueues = sim.channel();
    }

    @Upstream("rxm_cq_open")
    static @Nullable RxmCq open(RxmDomain domain, String name, Attributes attributes) {
        return Allocation.create(domain.sim().heap(), CQ, name, "rxm_cq_open", address -> {
            RxmCq cq = new RxmCq(domain, address, name, attributes);
            return cq.init() == 0 ? cq : null;
        });
    }

    void alsoWaitFor(CoreQueue queue) {
        changeWaitObject(() -> {
            if (!coreQueues.snapshot().contains(queue)) {
                coreQueues.add(queue);
            }
        });
    }

    /** All of {@code close-leaves-wait-objects}. */
    void stopWaitingFor(RxmEp ep) {
        changeWaitObject(() -> coreQueues.removeIf(queue -> queue.ep().equals(ep)));
    }

    private void changeWaitObject(Runnable change) {
        if (waitObject() != null) {
            waitLock.lock();
            change.run();
            waitLock.unlock();
        }
    }

    @Override
    protected boolean hasWork() {
        waitLock.lock();
        boolean mayBlock = coreQueues.snapshot().stream().allMatch(CoreQueue::trywait);
        waitLock.unlock();
        return !mayBlock || super.hasWork();
    }

    @Override
    protected boolean descriptorsReady() {
        return coreQueues.snapshot().stream().anyMatch(each -> each.queue().isReady());
    }

    @Override
    @Upstream("rxm_cq_close")
    public int close() {
        int result = ofiCqCleanup();
        if (result == 0 || !version.has(RxmFix.BUSY_CLOSE_CHANGES_NOTHING)) {
            heap.free(address());
        }
        return result;
    }
}
