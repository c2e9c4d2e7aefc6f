package epsim.models.internal.libfabric.util;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
import epsim.core.Loop;
import epsim.core.Struct;
import epsim.core.Timer;
import epsim.core.Upstream;
import epsim.models.fabric.Completion;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.ofi.OfiAtomic;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.ofi.Slist;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** {@code util_cq}. */
@Upstream(file = "prov/util/src/util_cq.c")
public abstract class UtilCq extends UtilObject implements CompletionQueue {
    private static final Struct CQ = UtilObject.extend("util_cq");
    private static final Field EP_LIST = CQ.listNode("ep_list");
    private static final Field EP_LIST_LOCK = CQ.field("ep_list_lock");
    private static final Field CQ_LOCK = CQ.field("cq_lock");
    private static final Field CIRQ = CQ.field("cirq");
    private static final Field SRC = CQ.field("src");
    private static final Field AUX_QUEUE = CQ.field("aux_queue", Slist.SIZE);
    private static final Field WAKEUP = CQ.field("wakeup");

    private final UtilDomain domain;
    private final FidList endpoints;
    private final OfiLock cqLock;
    private final CompletionRing ring;
    private final OfiAtomic wakeup;
    private final @Nullable UtilWait wait;
    private LongConsumer errorWatcher = context -> {};

    /** The part of {@code ofi_cq_init} that cannot fail. Call {@link #init} next. */
    protected UtilCq(UtilDomain domain, long address, String name, Attributes attributes) {
        this(domain, address, name, attributes, 0);
    }

    /** With {@code fi_cq_attr.size}, or 0 for the default. What does not fit goes to the auxiliary queue. */
    protected UtilCq(UtilDomain domain, long address, String name, Attributes attributes, int size) {
        super(domain.sim(), address, name);
        this.domain = domain;
        UtilVersion version = domain.version();
        cqLock = version.optionalLock(UtilFix.UTIL_MUTEXES, sim, name + ".cq_lock", at(CQ_LOCK), domain.cqLockType());
        OfiLock listLock = version.lateOptionalLock(
                UtilFix.UTIL_GENLOCKS,
                sim,
                name + ".ep_list_lock",
                at(EP_LIST_LOCK),
                version.has(UtilFix.UTIL_LIST_LOCKS_RESTORED) ? domain.progressLockType() : domain.cqLockType());
        endpoints = new FidList(heap, address, EP_LIST, listLock);
        ring = new CompletionRing(sim, address, CIRQ, AUX_QUEUE, size, version);
        wakeup = new OfiAtomic(sim, name, address, WAKEUP);
        wait = attributes.waitObject() ? new UtilWait(sim, this::hasWork, this::descriptorsReady) : null;
    }

    /** Begins the layout of a provider's CQ. */
    public static Struct extend(String name) {
        return after(name, "util_cq", CQ.size());
    }

    /** Returns 0, or {@code -FI_ENOMEM} with nothing left to do but free the CQ's own block. */
    @Upstream("ofi_cq_init")
    public final int init() {
        domain.hold();
        set(CIRQ, heap.tryCalloc(ring.bytes(), name() + ".cirq", "util_comp_cirq_create"));
        if (get(CIRQ) != 0) {
            if (!domain.attributes().sourceAddresses()) {
                return 0;
            }
            set(SRC, heap.tryCalloc(8L * ring.capacity(), name() + ".src", "ofi_cq_init"));
            if (get(SRC) != 0) {
                return 0;
            }
            if (!domain.version().has(UtilFix.UTIL_CQ_INIT_DOUBLE_FREE)) {
                cirqFree();
            }
        }
        ofiCqCleanup();
        return Errno.ENOMEM.result();
    }

    /** Returns {@code -FI_EBUSY} while an endpoint is bound. */
    @CanIgnoreReturnValue
    @Upstream("ofi_cq_cleanup")
    protected final int ofiCqCleanup() {
        if (isHeld()) {
            return Errno.EBUSY.result();
        }
        ring.freeAuxEntries();
        cirqFree();
        heap.free(get(SRC));
        cqLock.destroy();
        epListLock().destroy();
        boundDomain().release();
        return 0;
    }

    /** The domain that it holds a reference to. */
    protected UtilDomain boundDomain() {
        return domain;
    }

    @Upstream(value = "util_comp_cirq_free", file = "include/ofi_util.h")
    private void cirqFree() {
        heap.free(get(CIRQ));
    }

    /** {@code ep_list}. */
    public final FidList endpoints() {
        return endpoints;
    }

    public final OfiLock epListLock() {
        return endpoints.lock();
    }

    /**
     * {@link #epListLock} as a read takes it. Before 1.15 that went through {@code cq_fastlock_acquire}, which does
     * nothing where the application serializes its reads, although binding and closing take the real lock.
     */
    protected final OfiLock progressLock() {
        return domain.serializesQueues() && !domain.version().has(UtilFix.UTIL_CQ_LIST_UNLOCKED)
                ? OfiLock.NONE
                : epListLock();
    }

    /** The lock on the entries. */
    public final OfiLock cqLock() {
        return cqLock;
    }

    /** The wait object, if the CQ was opened with one. */
    public final @Nullable UtilWait waitObject() {
        return wait;
    }

    public final boolean trywait() {
        return requireNonNull(wait).fdTry();
    }

    public final boolean isReady() {
        return requireNonNull(wait).isReady();
    }

    /** What a reader checks before it blocks. */
    protected boolean hasWork() {
        return (domain.version().has(UtilFix.WAIT_RECHECKS_WAKEUP) && wakeup.get() != 0)
                || read(0, completion -> {}) == 0;
    }

    /** The CQ's {@code progress} hook. */
    protected void progress() {
        ofiCqProgress();
    }

    @Upstream("ofi_cq_progress")
    protected final void ofiCqProgress() {
        progressLock().lock();
        endpoints.forEach(UtilEp.class, UtilEp::progress);
        progressLock().unlock();
    }

    /** Whether a descriptor that the provider added to the wait object is ready. It only reads tracked state. */
    protected boolean descriptorsReady() {
        return false;
    }

    /** A provider that has a {@code readfrom} of its own overrides this, and calls {@link #ofiCqReadfrom}. */
    @Override
    public int read(int count, Consumer<Completion> sink) {
        return ofiCqReadfrom(count, sink);
    }

    @Upstream("ofi_cq_readfrom")
    protected final int ofiCqReadfrom(int count, Consumer<Completion> sink) {
        if (domain.version().has(UtilFix.UTIL_CQ_ALWAYS_PROGRESSES) || count == 0 || isEmpty()) {
            progress();
        }
        return ofiCqReadEntries(count, sink);
    }

    @Upstream(value = "ofi_cq_read_entries", file = "include/ofi_util.h")
    protected final int ofiCqReadEntries(int count, Consumer<Completion> sink) {
        cqLock.lock();
        int result = ring.isEmpty() ? Errno.EAGAIN.result() : takeEntries(count, sink);
        cqLock.unlock();
        return result;
    }

    /** One read takes no more entries than the ring has in use, however many have overflowed. */
    private int takeEntries(int wanted, Consumer<Completion> sink) {
        int count = (int) Math.min(wanted, ring.capacity() - ring.freeCount());
        for (int taken = 0; taken < count; taken++) {
            Completion completion = ring.take(false);
            if (completion == null) {
                return taken == 0 ? Errno.EAVAIL.result() : taken;
            }
            sink.accept(completion);
        }
        return count;
    }

    /** {@code ofi_cq_isempty}. */
    public final boolean isEmpty() {
        cqLock.lock();
        boolean empty = ring.isEmpty();
        cqLock.unlock();
        return empty;
    }

    /** {@code ofi_cirque_isempty}. The caller locks, where upstream does. */
    public final boolean ringIsEmpty() {
        return ring.isEmpty();
    }

    /** {@code ofi_cirque_freecnt}. The caller locks, where upstream does. */
    public final long freeCount() {
        return ring.freeCount();
    }

    @Override
    public int readError(Consumer<Completion> sink) {
        return ofiCqReaderr(sink);
    }

    @Upstream("ofi_cq_readerr")
    protected final int ofiCqReaderr(Consumer<Completion> sink) {
        cqLock.lock();
        Completion completion = ring.take(true);
        cqLock.unlock();
        if (completion == null) {
            return Errno.EAGAIN.result();
        }
        sink.accept(completion);
        return 1;
    }

    @Override
    @Upstream("ofi_cq_sreadfrom")
    public int blockingRead(int count, Optional<Duration> timeout, Consumer<Completion> sink) {
        if (wait == null) {
            return Errno.ENOSYS.result();
        }
        Timer timer = timeout.map(sim::timer).orElse(null);
        Loop loop = sim.pollingLoop();
        int result;
        do {
            loop.lap();
            result = read(count, sink);
        } while (result == Errno.EAGAIN.result()
                && (timer == null || !timer.expired())
                && !takeWakeup()
                && wait.run(timer));
        if (timer != null) {
            timer.cancel();
        }
        return result;
    }

    private boolean takeWakeup() {
        if (wakeup.get() == 0) {
            return false;
        }
        wakeup.set(0);
        return true;
    }

    @Override
    @Upstream("ofi_cq_signal")
    public int signal() {
        if (wait == null) {
            return Errno.ENOSYS.result();
        }
        wakeup.set(1);
        wait.signal();
        return 0;
    }

    /** Wakes a blocked reader, if the CQ has a wait object. */
    public final void signalWait() {
        if (wait != null) {
            wait.signal();
        }
    }

    /** Adds a successful entry. As upstream, it leaves {@link #signalWait} to the provider. */
    @Upstream(value = "ofi_cq_write", file = "include/ofi_util.h")
    public final void write(long context, long length, boolean more) {
        add(new Completion(context, length, Optional.empty(), more));
    }

    /** Adds a successful entry through the CQ's own {@code fid_peer_cq}, which also wakes a reader. */
    @Upstream("util_peer_cq_write")
    public final void peerWrite(long context, long length, boolean more) {
        add(new Completion(context, length, Optional.empty(), more));
        signalWait();
    }

    @Upstream("ofi_cq_write_error")
    public final void writeError(long context, long length, Errno error, boolean more) {
        errorWatcher.accept(context);
        add(new Completion(context, length, Optional.of(error), more));
        signalWait();
    }

    @Override
    public final void watchErrors(LongConsumer watcher) {
        errorWatcher = watcher;
    }

    private void add(Completion completion) {
        cqLock.lock();
        ring.add(completion);
        cqLock.unlock();
    }
}
