package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.models.internal.libfabric.efa.device.DeviceQueue;
import epsim.models.internal.libfabric.util.UtilCq;
import java.util.jar.Attributes;

/** {@code efa_cq}: the application's queue, and the device's queue that feeds it. */
public abstract class EfaCq extends UtilCq {
    /** {@code FI_EFA_CQ_READ_SIZE}. */
    public static final int READ_SIZE = 50;

    private static final Struct CQ = UtilCq.extend("efa_cq");
    private static final Field IBV_CQ_EX = CQ.field("ibv_cq_ex");

    public final EfaDomain domain;

    protected EfaCq(EfaDomain domain, long address, String name, Attributes attributes) {
        this(domain, address, name, attributes, 0);
    }

    protected EfaCq(EfaDomain domain, long address, String name, Attributes attributes, int size) {
        super(domain, address, name, attributes, size);
        this.domain = domain;
    }

    /** Begins the layout of a struct that starts with an {@code efa_cq}. */
    public static Struct extend(String name) {
        return after(name, "efa_cq", CQ.size());
    }

    /** {@code efa_cq_open_ibv_cq}. */
    protected final void createDeviceQueue() {
        long deviceQueue = heap.calloc(Long.BYTES, name() + ".ibv_cq");
        heap.attach(deviceQueue, domain.efa.adapter.createCompletionQueue());
        set(IBV_CQ_EX, deviceQueue);
    }

    /** {@code ibv_destroy_cq}, if there is a queue. Returns false if a QP still uses it. */
    protected final boolean destroyDeviceQueue() {
        if (hasDeviceQueue()) {
            if (domain.efa.adapter.isInUse(deviceQueue())) {
                return false;
            }
            heap.free(get(IBV_CQ_EX));
            set(IBV_CQ_EX, 0);
        }
        return true;
    }

    public final boolean hasDeviceQueue() {
        return get(IBV_CQ_EX) != 0;
    }

    public final DeviceQueue deviceQueue() {
        return heap.attached(get(IBV_CQ_EX), DeviceQueue.class);
    }

    /** A counter polls the device's queue from now on. */
    protected void counterJoined() {}

    /** {@code poll_ibv_cq} with no limit. Returns whether the device's queue was found empty. */
    protected abstract boolean pollIbvCq();
}
