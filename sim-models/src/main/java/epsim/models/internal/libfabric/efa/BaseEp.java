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
public final class BaseEp {
    static final long QP_TABLE_SIZE = (long) Adapter.QUEUE_PAIRS * Long.BYTES;
    private static final Field SLOT = Struct.named("qp_table").field("slot");

    private static final Struct QP = Struct.named("efa_qp");
    private static final Field BASE_EP = QP.field("base_ep");
    private static final Field QP_NUM = QP.field("qp_num", 4);

    /** Room for the two work queues of the direct data path. */
    public static final Field DIRECT_QP = QP.field("data_path_direct_qp", 96);

    private BaseEp() {}

    public static QueuePair qp(EfaBaseEp ep) {
        long qp = ep.get(EfaBaseEp.QP);
        ep.efa.heap.read(qp, QP_NUM);
        return ep.efa.heap.attached(qp, QueuePair.class);
    }

    /** As unchecked as upstream: an empty slot is followed too. */
    public static <T extends EfaBaseEp> T endpointOf(EfaDomain domain, int number, Class<T> type) {
        Heap heap = domain.efa.heap;
        return heap.attached(heap.read(heap.read(slot(domain, number), SLOT), BASE_EP), type);
    }

    /** The {@code efa_qp} that the table has for this number, or NULL. */
    public static long qpOf(EfaDomain domain, int number) {
        return domain.efa.heap.read(slot(domain, number), SLOT);
    }

    private static long slot(EfaDomain domain, long number) {
        return domain.qpTable + (number & (Adapter.QUEUE_PAIRS - 1)) * Long.BYTES;
    }

    @Upstream("efa_base_ep_create_and_enable_qp")
    public static int createAndEnableQp(EfaBaseEp ep) {
        Efa efa = ep.efa;
        if (!efa.has(EfaFix.QP_LIFECYCLE_LOCK)) {
            int err = createQp(ep);
            return err != 0 ? err : enable(ep);
        }
        if (efa.has(EfaFix.DEVICE_QP_TABLE)) {
            efa.qpTableLock.lock();
        }
        lockCq(ep);
        int err = createQp(ep);
        if (err == 0) {
            err = enable(ep);
        }
        unlockCq(ep);
        if (efa.has(EfaFix.DEVICE_QP_TABLE)) {
            efa.qpTableLock.unlock();
        }
        return err;
    }

    @Upstream("efa_base_ep_create_qp")
    private static int createQp(EfaBaseEp ep) {
        Efa efa = ep.efa;
        ep.domain().useProtectionDomain();
        EfaCq sends = ep.boundCq(true, EfaCq.class);
        EfaCq receives = ep.boundCq(false, EfaCq.class);
        if (!sends.hasDeviceQueue() || !receives.hasDeviceQueue()) {
            // rdma-core refuses a QP without its CQs.
            return Errno.EINVAL.result();
        }
        long qp = efa.heap.tryCalloc(QP.size(), ep.name() + ".qp", "efa_qp_create");
        QueuePair pair =
                qp == 0 ? null : efa.adapter.createQueuePair(ep.name(), sends.deviceQueue(), receives.deviceQueue());
        if (pair == null) {
            efa.heap.free(qp);
            return Errno.ENOMEM.result();
        }
        efa.heap.attach(qp, pair);
        efa.heap.write(qp, BASE_EP, ep.address());
        if (efa.has(EfaFix.EARLY_QP_NUMBER)) {
            efa.heap.write(qp, QP_NUM, pair.number());
        }
        ep.set(EfaBaseEp.QP, qp);
        return ep.qpCreated(qp);
    }

    @Upstream("efa_base_ep_enable")
    private static int enable(EfaBaseEp ep) {
        Efa efa = ep.efa;
        if (efa.sim.faultPoint(EfaProvider.QP_START_FAILS, "ibv_modify_qp")) {
            giveUpQp(ep, efa.has(EfaFix.FAILED_ENABLE_KEEPS_LOCK));
            return Errno.EINVAL.result();
        }
        QueuePair pair = qp(ep);
        long qp = ep.get(EfaBaseEp.QP);
        efa.heap.write(qp, QP_NUM, pair.number());
        ep.qpEnabled(qp);
        if (efa.has(EfaFix.QP_LIFECYCLE_LOCK) || !efa.has(EfaFix.QP_TABLE_CQ_LOCKS)) {
            efa.heap.write(slot(ep.domain(), pair.number()), SLOT, qp);
        } else {
            lockCq(ep);
            efa.heap.write(slot(ep.domain(), pair.number()), SLOT, qp);
            unlockCq(ep);
        }
        ep.set(EfaBaseEp.QP_ENABLED, 1);
        return 0;
    }

    /** Destroys the QP of an enable that has failed, and which from 2.3.1 holds the locks for that already. */
    public static void giveUpQp(EfaBaseEp ep, boolean keepsLocks) {
        if (keepsLocks) {
            destructQpUnsafe(ep, !ep.efa.has(EfaFix.FAILED_ENABLE_LOCKS_DRAIN));
        } else {
            destructQp(ep);
        }
    }

    @Upstream("efa_base_ep_destruct")
    public static void destruct(EfaBaseEp ep) {
        ep.freeBase();
        destructQp(ep);
    }

    public static void destructQp(EfaBaseEp ep) {
        if (ep.efa.has(EfaFix.QP_TABLE_AFTER_DESTROY)) {
            destructQpThenClearSlot(ep);
        } else {
            clearSlotThenDestructQp(ep);
        }
    }

    /** 2.1.0. */
    @Upstream("efa_base_ep_destruct_qp")
    private static void clearSlotThenDestructQp(EfaBaseEp ep) {
        if (ep.get(EfaBaseEp.QP) != 0) {
            long qp = ep.get(EfaBaseEp.QP);
            long slot = slot(ep.domain(), ep.efa.heap.read(qp, QP_NUM));
            if (ep.efa.has(EfaFix.QP_TABLE_CQ_LOCKS)) {
                lockCq(ep);
                ep.efa.heap.write(slot, SLOT, 0);
                unlockCq(ep);
            } else {
                ep.efa.heap.write(slot, SLOT, 0);
            }
            qpDestruct(ep, qp);
            ep.set(EfaBaseEp.QP, 0);
        }
    }

    /** From 2.2.0. */
    @Upstream("efa_base_ep_destruct_qp")
    private static void destructQpThenClearSlot(EfaBaseEp ep) {
        Efa efa = ep.efa;
        if (efa.has(EfaFix.DEVICE_QP_TABLE)) {
            efa.qpTableLock.lock();
        }
        lockCq(ep);
        if (efa.has(EfaFix.FAILED_ENABLE_KEEPS_LOCK)) {
            destructQpUnsafe(ep, true);
        } else {
            destroyAndDrain(ep, true);
        }
        unlockCq(ep);
        if (efa.has(EfaFix.DEVICE_QP_TABLE)) {
            efa.qpTableLock.unlock();
        }
    }

    /** From 2.5.0 the locked part is a function, and so a stack frame, of its own. */
    @Upstream("efa_base_ep_destruct_qp_unsafe")
    private static void destructQpUnsafe(EfaBaseEp ep, boolean drains) {
        destroyAndDrain(ep, drains);
    }

    private static void destroyAndDrain(EfaBaseEp ep, boolean drains) {
        long qp = ep.get(EfaBaseEp.QP);
        if (qp != 0) {
            long number = ep.efa.heap.read(qp, QP_NUM);
            qpDestruct(ep, qp);
            ep.efa.heap.write(slot(ep.domain(), number), SLOT, 0);
            ep.set(EfaBaseEp.QP, 0);
        }
        if (drains && ep.efa.has(EfaFix.QP_LIFECYCLE_LOCK)) {
            drainCqs(ep);
        }
    }

    @Upstream("efa_qp_destruct")
    public static void qpDestruct(EfaBaseEp ep, long qp) {
        ep.beforeQpDestruct(qp);
        if (ep.efa.has(EfaFix.FAILED_ENABLE_CLEARS_ENABLED)) {
            ep.set(EfaBaseEp.QP_ENABLED, 0);
        }
        ep.efa.adapter.destroy(ep.efa.heap.attached(qp, QueuePair.class));
        ep.qpDestroyed(qp);
        ep.efa.heap.free(qp);
    }

    /** Consumes the completions of the destroyed QP, and handles any of other endpoints that lie among them. */
    @Upstream("efa_base_ep_flush_cq")
    public static void flushCq(EfaBaseEp ep) {
        lockCq(ep);
        drainCqs(ep);
        unlockCq(ep);
    }

    private static void drainCqs(EfaBaseEp ep) {
        for (EfaCq cq : ep.distinctCqs(EfaCq.class)) {
            Loop loop = ep.efa.sim.loop();
            do {
                loop.lap();
            } while (!cq.pollIbvCq());
        }
    }

    /** The receive CQ's lock comes first. */
    @Upstream("efa_base_ep_lock_cq")
    private static void lockCq(EfaBaseEp ep) {
        for (EfaCq cq : ep.distinctCqs(EfaCq.class).reverse()) {
            cq.epListLock().lock();
        }
    }

    @Upstream("efa_base_ep_unlock_cq")
    private static void unlockCq(EfaBaseEp ep) {
        for (EfaCq cq : ep.distinctCqs(EfaCq.class)) {
            cq.epListLock().unlock();
        }
    }
}
