package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.efa.device.Adapter;
import epsim.models.internal.libfabric.efa.device.QueuePair;

/** The life of an endpoint's {@code efa_qp}, and the table that leads from a completion's QP number back to it. */
@Upstream(file = "prov/efa/src/efa_base_ep.c")
final class QueuePairs {
    static final long TABLE_SIZE = (long) Adapter.QUEUE_PAIRS * Long.BYTES;
    private static final Field SLOT = Struct.named("qp_table").field("slot");

    private static final Struct QP = Struct.named("efa_qp");
    private static final Field ENDPOINT = QP.field("base_ep");
    private static final Field NUMBER = QP.field("qp_num", 4);

    private QueuePairs() {}

    static QueuePair of(EfaEndpoint ep) {
        long qp = ep.get(EfaEndpoint.QP);
        ep.efa.heap.read(qp, NUMBER);
        return ep.efa.heap.attached(qp, QueuePair.class);
    }

    /** As unchecked as upstream: an empty slot is followed too. */
    static EfaEndpoint endpointOf(EfaDomain domain, int number) {
        Heap heap = domain.efa.heap;
        return heap.attached(heap.read(heap.read(slot(domain, number), SLOT), ENDPOINT), EfaEndpoint.class);
    }

    private static long slot(EfaDomain domain, long number) {
        return domain.qpTable + (number & (Adapter.QUEUE_PAIRS - 1)) * Long.BYTES;
    }

    @Upstream("efa_base_ep_create_and_enable_qp")
    static int createAndEnable(EfaEndpoint ep) {
        boolean locksThroughout = ep.efa.has(EfaFix.QP_LIFECYCLE_LOCK);
        if (locksThroughout) {
            lockAll(ep);
        }
        int result = create(ep);
        if (result == 0) {
            result = enable(ep);
        }
        if (locksThroughout) {
            unlockAll(ep);
        }
        return result;
    }

    @Upstream("efa_base_ep_create_qp")
    private static int create(EfaEndpoint ep) {
        Efa efa = ep.efa;
        if (!ep.sendCq().hasDeviceQueue() || !ep.receiveCq().hasDeviceQueue()) {
            // rdma-core refuses a QP without its CQs.
            return Errno.EINVAL.result();
        }
        long qp = efa.heap.tryCalloc(QP.size(), ep.name() + ".qp", "efa_qp_create");
        QueuePair pair = qp == 0
                ? null
                : efa.adapter.createQueuePair(
                        ep.name(), ep.sendCq().deviceQueue(), ep.receiveCq().deviceQueue());
        if (pair == null) {
            efa.heap.free(qp);
            return Errno.ENOMEM.result();
        }
        efa.heap.attach(qp, pair);
        efa.heap.write(qp, ENDPOINT, ep.address());
        if (efa.has(EfaFix.EARLY_QP_NUMBER)) {
            efa.heap.write(qp, NUMBER, pair.number());
        }
        ep.set(EfaEndpoint.QP, qp);
        return 0;
    }

    @Upstream("efa_base_ep_enable")
    private static int enable(EfaEndpoint ep) {
        Efa efa = ep.efa;
        if (efa.sim.faultPoint(EfaProvider.QP_START_FAILS, "ibv_modify_qp")) {
            if (efa.has(EfaFix.FAILED_ENABLE_KEEPS_LOCK)) {
                destructLocked(ep);
            } else {
                destruct(ep);
            }
            return Errno.EINVAL.result();
        }
        QueuePair pair = of(ep);
        long qp = ep.get(EfaEndpoint.QP);
        efa.heap.write(qp, NUMBER, pair.number());
        boolean locksHere = !efa.has(EfaFix.QP_LIFECYCLE_LOCK);
        if (locksHere) {
            lockCqs(ep);
        }
        efa.heap.write(slot(ep.domain(), pair.number()), SLOT, qp);
        if (locksHere) {
            unlockCqs(ep);
        }
        ep.markEnabled(pair);
        return 0;
    }

    @Upstream("efa_base_ep_destruct_qp")
    static void destruct(EfaEndpoint ep) {
        Efa efa = ep.efa;
        if (efa.has(EfaFix.QP_TABLE_AFTER_DESTROY)) {
            lockAll(ep);
            if (efa.has(EfaFix.FAILED_ENABLE_KEEPS_LOCK)) {
                destructLocked(ep);
            } else {
                destroyAndDrain(ep);
            }
            unlockAll(ep);
        } else if (ep.get(EfaEndpoint.QP) != 0) {
            long qp = ep.get(EfaEndpoint.QP);
            lockCqs(ep);
            clearSlot(ep, ep.efa.heap.read(qp, NUMBER));
            unlockCqs(ep);
            destroy(ep, qp);
            ep.set(EfaEndpoint.QP, 0);
        }
    }

    @Upstream("efa_base_ep_destruct_qp_unsafe")
    private static void destructLocked(EfaEndpoint ep) {
        destroyAndDrain(ep);
    }

    private static void destroyAndDrain(EfaEndpoint ep) {
        long qp = ep.get(EfaEndpoint.QP);
        if (qp != 0) {
            long number = ep.efa.heap.read(qp, NUMBER);
            destroy(ep, qp);
            clearSlot(ep, number);
            ep.set(EfaEndpoint.QP, 0);
        }
        if (ep.efa.has(EfaFix.QP_LIFECYCLE_LOCK)) {
            drainCqs(ep);
        }
    }

    @Upstream("efa_qp_destruct")
    private static void destroy(EfaEndpoint ep, long qp) {
        ep.efa.adapter.destroy(ep.efa.heap.attached(qp, QueuePair.class));
        ep.efa.heap.free(qp);
    }

    private static void clearSlot(EfaEndpoint ep, long number) {
        ep.efa.heap.write(slot(ep.domain(), number), SLOT, 0);
    }

    /** Consumes the completions of the destroyed QP, and handles any of other endpoints that lie among them. */
    @Upstream("efa_base_ep_flush_cq")
    static void flush(EfaEndpoint ep) {
        lockCqs(ep);
        drainCqs(ep);
        unlockCqs(ep);
    }

    private static void drainCqs(EfaEndpoint ep) {
        for (EfaCq cq : ep.distinctCqs()) {
            Loop loop = ep.efa.sim.loop();
            do {
                loop.lap();
            } while (!Polling.poll(cq, Polling.NO_LIMIT));
        }
    }

    private static void lockAll(EfaEndpoint ep) {
        if (ep.efa.has(EfaFix.DEVICE_QP_TABLE)) {
            ep.efa.qpTableLock.lock();
        }
        lockCqs(ep);
    }

    private static void unlockAll(EfaEndpoint ep) {
        unlockCqs(ep);
        if (ep.efa.has(EfaFix.DEVICE_QP_TABLE)) {
            ep.efa.qpTableLock.unlock();
        }
    }

    /** The receive CQ's lock comes first. */
    @Upstream("efa_base_ep_lock_cq")
    private static void lockCqs(EfaEndpoint ep) {
        for (EfaCq cq : ep.distinctCqs().reverse()) {
            cq.epListLock().lock();
        }
    }

    @Upstream("efa_base_ep_unlock_cq")
    private static void unlockCqs(EfaEndpoint ep) {
        for (EfaCq cq : ep.distinctCqs()) {
            cq.epListLock().unlock();
        }
    }
}
