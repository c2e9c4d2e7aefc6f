package epsim.models.internal.libfabric.util;

import epsim.core.Field;
import epsim.core.Loop;
import epsim.core.Struct;
import epsim.core.Timer;
import epsim.core.Upstream;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.ofi.OfiAtomic;
import epsim.models.internal.libfabric.ofi.OfiLock;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** {@code util_cntr}. A provider that has a {@code progress}, a {@code wait} or a close of its own extends it. */
@Upstream(file = "prov/util/src/util_cntr.c")
public class UtilCntr extends UtilObject implements Counter {
    private static final Struct CNTR = UtilObject.extend("util_cntr");
    private static final Field CNT = CNTR.field("cnt");
    private static final Field ERR = CNTR.field("err");
    private static final Field EP_LIST = CNTR.listNode("ep_list");
    private static final Field EP_LIST_LOCK = CNTR.field("ep_list_lock");

    private final UtilDomain domain;
    private final FidList endpoints;
    private final OfiAtomic count;
    private final OfiAtomic errors;
    private final boolean hasWaitObject;

    /** {@code ofi_cntr_init}. */
    protected UtilCntr(UtilDomain domain, long address, String name, Attributes attributes) {
        super(domain.sim(), address, name);
        this.domain = domain;
        boolean dropsLock = domain.serializesQueues() && !domain.version().has(UtilFix.UTIL_COUNTER_LOCK_RESTORED);
        OfiLock listLock = domain.version()
                .lateOptionalLock(
                        UtilFix.UTIL_GENLOCKS,
                        sim,
                        name + ".ep_list_lock",
                        at(EP_LIST_LOCK),
                        dropsLock ? Genlock.Type.NOOP : domain.progressLockType());
        endpoints = new FidList(heap, address, EP_LIST, listLock);
        count = new OfiAtomic(sim, name, address, CNT);
        errors = new OfiAtomic(sim, name, address, ERR);
        hasWaitObject = attributes.waitObject();
        domain.hold();
    }

    /** Begins the layout of a provider's counter. */
    public static Struct extend(String name) {
        return after(name, "util_cntr", CNTR.size());
    }

    /** A counter that is all util's. {@code site} is the provider's function that allocates it. */
    public static Opened<Counter> open(UtilDomain domain, String name, Attributes attributes, String site) {
        return Allocation.opened(Allocation.<Counter>create(
                domain.sim().heap(), CNTR, name, site, address -> new UtilCntr(domain, address, name, attributes)));
    }

    /** {@code ep_list}. */
    public final FidList endpoints() {
        return endpoints;
    }

    public final boolean hasWaitObject() {
        return hasWaitObject;
    }

    /** The counter's {@code progress} hook. */
    protected void progress() {
        ofiCntrProgress();
    }

    @Upstream("ofi_cntr_progress")
    protected final void ofiCntrProgress() {
        endpoints.lock().lock();
        endpoints.forEach(UtilEp.class, UtilEp::progress);
        endpoints.lock().unlock();
    }

    /** {@code cnt}, without progress. */
    public final long count() {
        return count.get();
    }

    /** {@code err}, without progress. */
    public final long errors() {
        return errors.get();
    }

    @Override
    @Upstream("ofi_cntr_read")
    public long read() {
        progress();
        return count.get();
    }

    @Override
    @Upstream("ofi_cntr_readerr")
    public long readErrors() {
        progress();
        return errors.get();
    }

    @Upstream("ofi_cntr_add")
    public final void increment() {
        count.increment();
        signalWait();
    }

    @Upstream("ofi_cntr_adderr")
    public final void incrementErrors() {
        errors.increment();
        signalWait();
    }

    /** {@code wait->signal}, for a provider whose {@code wait} can sleep for ever. Util's cannot, and needs none. */
    protected void signalWait() {}

    /** Upstream never sleeps on the wait object for more than 50 ms, so to the scheduler this is a loop that polls. */
    @Override
    @Upstream("ofi_cntr_wait")
    public int await(long threshold, Optional<Duration> timeout) {
        return hasWaitObject ? pollUntil(threshold, timeout, this::progress) : Errno.ENOSYS.result();
    }

    /** The loop of a {@code wait}, with the provider's work of one lap. */
    protected final int pollUntil(long threshold, Optional<Duration> timeout, Runnable lap) {
        long errorsBefore = errors.get();
        Timer timer = timeout.map(sim::timer).orElse(null);
        Loop loop = sim.pollingLoop();
        int result = Errno.EAGAIN.result();
        while (result == Errno.EAGAIN.result()) {
            loop.lap();
            lap.run();
            result = outcome(threshold, errorsBefore, timer);
        }
        if (timer != null) {
            timer.cancel();
        }
        return result;
    }

    /** What a {@code wait} returns now, or {@code -FI_EAGAIN} if it goes on. */
    protected final int outcome(long threshold, long errorsBefore, @Nullable Timer timer) {
        if (threshold <= count.get()) {
            return 0;
        }
        if (errorsBefore != errors.get()) {
            return Errno.EAVAIL.result();
        }
        return (timer != null && timer.expired() ? Errno.ETIMEDOUT : Errno.EAGAIN).result();
    }

    @Override
    @Upstream("util_cntr_close")
    public int close() {
        return Allocation.freeUnlessBusy(heap, address(), ofiCntrCleanup());
    }

    /** Returns {@code -FI_EBUSY} while an endpoint is bound. */
    @Upstream("ofi_cntr_cleanup")
    protected final int ofiCntrCleanup() {
        if (isHeld()) {
            return Errno.EBUSY.result();
        }
        boundDomain().release();
        endpoints.lock().destroy();
        return 0;
    }

    /** The domain that it holds a reference to. */
    protected UtilDomain boundDomain() {
        return domain;
    }
}
