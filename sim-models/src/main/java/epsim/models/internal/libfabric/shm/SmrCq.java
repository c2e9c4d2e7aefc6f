package epsim.models.internal.libfabric.shm;

import epsim.core.Cell;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Struct;
import epsim.core.Timer;
import epsim.core.Upstream;
import epsim.models.fabric.Completion;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.util.Allocation;
import epsim.models.internal.libfabric.util.UtilCq;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** shm's CQ, which is a {@code util_cq} with a {@link YieldWait}. */
@Upstream(file = "prov/util/src/util_cq.c")
final class SmrCq extends UtilCq {
    private static final Struct CQ = UtilCq.extend("util_cq");
    private static final Field WAIT = CQ.field("wait", YieldWait.SIZE);

    /** Util's wait object serves only as its {@code signal}. */
    final @Nullable YieldWait yielding;

    private final Cell wakeup;

    private SmrCq(SmrDomain domain, long address, String name, CompletionQueue.Attributes attributes, int size) {
        super(domain, address, name, attributes, size);
        yielding = attributes.waitObject() ? new YieldWait(sim, name, at(WAIT)) : null;
        wakeup = sim.cell(0);
    }

    @Upstream(value = "smr_cq_open", file = "prov/shm/src/smr_cq.c")
    static @Nullable SmrCq open(SmrDomain domain, String name, CompletionQueue.Attributes attributes, int size) {
        Heap heap = domain.shm.heap;
        long address = heap.tryCalloc(CQ.size(), name, "smr_cq_open");
        if (address == 0) {
            return null;
        }
        SmrCq cq = new SmrCq(domain, address, name, attributes, size);
        if (cq.init() == 0) {
            return cq;
        }
        if (domain.shm.has(ShmFix.SHM_FAILED_CQ_FREED)) {
            heap.free(address);
        }
        return null;
    }

    @Override
    protected boolean hasWork() {
        return false;
    }

    @Override
    @Upstream("ofi_cq_sreadfrom")
    public int blockingRead(int count, Optional<Duration> timeout, Consumer<Completion> sink) {
        YieldWait wait = yielding;
        if (wait == null) {
            return Errno.ENOSYS.result();
        }
        Timer timer = timeout.map(sim::timer).orElse(null);
        BooleanSupplier expired = () -> timer != null && timer.expired();
        Loop loop = sim.pollingLoop();
        int result;
        do {
            loop.lap();
            result = read(count, sink);
        } while (result == Errno.EAGAIN.result() && !expired.getAsBoolean() && !tookWakeup() && run(wait, expired));
        if (timer != null) {
            timer.cancel();
        }
        return result;
    }

    /** Drives the endpoints until there is a signal, and takes it. Returns false if the time ran out instead. */
    private boolean run(YieldWait wait, BooleanSupplier expired) {
        Loop loop = sim.pollingLoop();
        while (true) {
            loop.lap();
            if (isReady()) {
                return trywait();
            }
            if (expired.getAsBoolean()) {
                return false;
            }
            wait.tryEach();
        }
    }

    private boolean tookWakeup() {
        sim.preempt();
        boolean woken = wakeup.get() != 0;
        wakeup.set(0);
        return woken;
    }

    @Override
    @Upstream("ofi_cq_signal")
    public int signal() {
        touch();
        wakeup.set(1);
        sim.preempt();
        signalWait();
        return yielding == null ? Errno.ENOSYS.result() : 0;
    }

    @Override
    @Upstream("util_cq_close")
    public int close() {
        int result = ofiCqCleanup();
        if (result == 0 && yielding != null) {
            yielding.cleanUp();
        }
        return Allocation.freeUnlessBusy(heap, address(), result);
    }
}
