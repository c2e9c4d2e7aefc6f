package epsim.models.internal.libfabric.efa.device;

import epsim.core.Cell;
import epsim.core.Channel;
import org.jspecify.annotations.Nullable;

/** {@code ibv_cq_ex}: a completion queue of the device. */
public final class DeviceQueue {
    private final Adapter adapter;
    private final Channel<WorkCompletion> entries;
    private final Cell armed;
    private final Cell events;

    DeviceQueue(Adapter adapter) {
        this.adapter = adapter;
        entries = adapter.sim.channel();
        armed = adapter.sim.cell(0);
        events = adapter.sim.cell(0);
    }

    /** {@code ibv_req_notify_cq}: the next entry that is added makes an event on the completion channel. */
    public void requestNotification() {
        armed.set(1);
    }

    /** Whether the completion channel's descriptor is readable. */
    public boolean hasEvent() {
        return events.get() > 0;
    }

    /** {@code ibv_get_cq_event}, on a descriptor that does not block. Returns whether there was one. */
    public boolean takeEvent() {
        boolean found = hasEvent();
        if (found) {
            events.add(-1);
        }
        return found;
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
        if (armed.get() != 0) {
            armed.set(0);
            events.add(1);
        }
    }
}
