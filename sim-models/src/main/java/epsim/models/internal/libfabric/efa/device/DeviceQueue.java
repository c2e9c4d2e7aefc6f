package epsim.models.internal.libfabric.efa.device;

import epsim.core.Channel;
import org.jspecify.annotations.Nullable;

/** {@code ibv_cq_ex}: a completion queue of the device. */
public final class DeviceQueue {
    private final Adapter adapter;
    private final Channel<WorkCompletion> entries;

    DeviceQueue(Adapter adapter, Channel<WorkCompletion> entries) {
        this.adapter = adapter;
        this.entries = entries;
    }

    /** Takes the oldest entry, or null if there is none. Pass it through {@link #decode}. */
    public @Nullable WorkCompletion poll() {
        return entries.poll();
    }

    /**
     * What rdma-core makes of an entry, which names its queue pair by number alone. Null stands for {@code EINVAL}: no
     * queue pair has that number now.
     */
    public @Nullable WorkCompletion decode(WorkCompletion entry) {
        if (entry.queuePair().isRunning()) {
            return entry;
        }
        QueuePair successor = adapter.queuePair(entry.queuePair().number());
        return successor == null ? null : entry.mistakenFor(successor);
    }

    void add(WorkCompletion entry) {
        entries.add(entry);
    }
}
