package epsim.models.internal.libfabric.efa.direct;

import epsim.core.Cell;
import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Sim;
import epsim.core.Timer;
import epsim.core.Upstream;
import epsim.models.fabric.Completion;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.efa.device.DeviceQueue;
import epsim.models.internal.libfabric.ofi.OfiAtomic;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A CQ's {@code ibv_comp_channel} and its signal: the two descriptors on which a blocking read sleeps. */
@Upstream(file = "prov/efa/src/efa_cq.c")
final class CqChannel {
    private static final long SIZE = 16;

    private final DirectCq cq;
    private final Sim sim;
    private final OfiAtomic eventsTaken;
    private final Cell eventsAcknowledged;
    private final Cell signalled;

    private CqChannel(DirectCq cq) {
        this.cq = cq;
        sim = cq.domain.sim();
        eventsTaken = new OfiAtomic(sim, cq.name(), cq.address(), DirectCq.NEVENTS);
        eventsAcknowledged = sim.cell(0);
        signalled = sim.cell(0);
    }

    /** Returns the address of a new channel, or NULL. */
    @Upstream(value = "efa_cq_create_comp_channel", file = "prov/efa/src/efa_cq.h")
    static long create(DirectCq cq) {
        Heap heap = cq.domain.efa.heap;
        long address = heap.tryMalloc(SIZE, cq.name() + ".channel", "ibv_create_comp_channel");
        if (address != 0) {
            heap.attach(address, new CqChannel(cq));
        }
        return address;
    }

    /** Before 2.5.0 each sleep has the whole timeout, and a signal gives {@code -FI_EAGAIN} as the timeout does. */
    @Upstream("efa_cq_sreadfrom")
    int sreadfrom(int count, Optional<Duration> timeout, Consumer<Completion> sink) {
        boolean hasDeadline = cq.fabric.has(EfaDirectFix.SREAD_HAS_DEADLINE);
        Timer deadline = hasDeadline ? timeout.map(sim::timer).orElse(null) : null;
        Loop loop = sim.pollingLoop();
        int result;
        do {
            loop.lap();
            result = !trywait() ? 0 : hasDeadline ? pollEvents(deadline) : pollEventsFor(timeout);
            if (result != 0 && !(hasDeadline && result == Errno.EAGAIN.result())) {
                break;
            }
            result = cq.read(count, sink);
        } while (result == Errno.EAGAIN.result() && (deadline == null || !deadline.expired()));
        if (deadline != null) {
            deadline.cancel();
        }
        return result;
    }

    /** Returns whether there is nothing to read, with the device's queue armed. */
    @Upstream("efa_cq_trywait")
    private boolean trywait() {
        if (cq.hasStagedEntries()) {
            return false;
        }
        sim.preempt();
        while (cq.deviceQueue().takeEvent()) {
            eventsTaken.increment();
        }
        cq.deviceQueue().requestNotification();
        cq.progress();
        return !cq.hasStagedEntries();
    }

    private int pollEventsFor(Optional<Duration> timeout) {
        Timer timer = timeout.map(sim::timer).orElse(null);
        int result = pollEvents(timer);
        if (timer != null) {
            timer.cancel();
        }
        return result == Errno.ECANCELED.result() ? Errno.EAGAIN.result() : result;
    }

    /** If another reader takes the event first, the -1 of the failed {@code read} is passed on. */
    @Upstream("efa_poll_events")
    private int pollEvents(@Nullable Timer timer) {
        DeviceQueue queue = cq.deviceQueue();
        sim.await(
                "an entry or a signal",
                () -> queue.hasEvent() || signalled.get() != 0 || (timer != null && timer.expired()));
        boolean hasEvent = queue.hasEvent();
        boolean hasSignal = signalled.get() != 0;
        sim.preempt();
        if (hasEvent) {
            if (!queue.takeEvent()) {
                return -1;
            }
            eventsTaken.increment();
        }
        if (hasSignal) {
            signalled.set(0);
            return Errno.ECANCELED.result();
        }
        return hasEvent ? 0 : Errno.EAGAIN.result();
    }

    void signal() {
        sim.preempt();
        signalled.set(1);
    }

    /** {@code efa_cq_ack_events}, which leaves {@code nevents} as it is. */
    void acknowledgeEvents() {
        eventsAcknowledged.add(eventsTaken.get());
    }

    /** The end of {@code ibv_destroy_cq}, which waits until the two counts are equal. */
    void awaitAcknowledgements() {
        long taken = eventsTaken.get();
        sim.await("as many acknowledgements as the CQ has had events", () -> eventsAcknowledged.get() == taken);
    }
}
