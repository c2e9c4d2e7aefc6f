package epsim.models.internal.libfabric.efa.direct;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Completion;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.efa.EfaCq;
import epsim.models.internal.libfabric.efa.EfaFix;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.util.Allocation;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** {@code efa_cq}. From 2.3.1 a read hands the device's entries straight to the application, unless a counter needs them. */
@Upstream(file = "prov/efa/src/efa_cq.c")
final class DirectCq extends EfaCq {
    private static final long ERR_BUF_SIZE = 1024;
    private static final Struct CQ = EfaCq.extend("efa_cq");
    static final Field POLL_ACTIVE = CQ.field("poll_active");
    static final Field POLL_ERR = CQ.field("poll_err");
    static final Field WR_ID = CQ.field("wr_id");
    static final Field CUR_QP = CQ.field("cur_qp");
    static final Field CUR_WQ = CQ.field("cur_wq");
    static final Field NEVENTS = CQ.field("nevents");
    private static final Field CHANNEL = CQ.field("channel");
    private static final Field ERR_BUF = CQ.field("err_buf");

    /** Whether {@code ops} is {@code efa_cq_bypass_util_cq_ops}. */
    private static final Field BYPASSES = CQ.field("ops");

    final DirectFabric fabric;
    final DevicePoll poll;

    private DirectCq(DirectDomain domain, long address, String name, int size) {
        super(domain, address, name, new Attributes(false), size);
        fabric = domain.fabric;
        poll = fabric.usesRings() ? new RingPoll(this) : new VerbsPoll(this);
    }

    @Upstream("efa_cq_open")
    static Opened<CompletionQueue> open(DirectDomain domain, String name, Attributes attributes, int size) {
        if (attributes.waitObject() && !domain.fabric.has(EfaDirectFix.DIRECT_BLOCKING_READ)) {
            return Opened.failed(Errno.ENOSYS);
        }
        return Allocation.opened(Allocation.<CompletionQueue>create(
                domain.efa.heap, CQ, name, "efa_cq_open", address -> {
                    DirectCq cq = new DirectCq(domain, address, name, size);
                    return cq.init() == 0 && cq.finishOpening(attributes.waitObject()) ? cq : null;
                }));
    }

    private boolean finishOpening(boolean waitObject) {
        if (fabric.has(EfaDirectFix.BYPASS_UTIL_CQ)) {
            set(BYPASSES, 1);
            set(ERR_BUF, heap.tryMalloc(ERR_BUF_SIZE, name() + ".err_buf", "efa_cq_open"));
            if (get(ERR_BUF) == 0) {
                ofiCqCleanup();
                return false;
            }
        }
        if (!openIbvCq(waitObject)) {
            if (fabric.has(EfaDirectFix.FAILED_CQ_OPEN_FREES_ERR_BUF)) {
                heap.free(get(ERR_BUF));
            }
            ofiCqCleanup();
            return false;
        }
        if (waitObject) {
            deviceQueue().requestNotification();
        }
        return true;
    }

    @Upstream("efa_cq_open_ibv_cq")
    private boolean openIbvCq(boolean waitObject) {
        if (waitObject) {
            set(CHANNEL, CqChannel.create(this));
            if (get(CHANNEL) == 0) {
                return false;
            }
        }
        createDeviceQueue();
        poll.queueCreated();
        return true;
    }

    /** A counter counts only what passes through the util CQ. */
    @Override
    protected void counterJoined() {
        underOurLock(() -> {
            set(BYPASSES, 0);
            return 0;
        });
    }

    /** Upstream does this work without {@code ep_list_lock}, which our own fix adds. */
    private int underOurLock(IntSupplier work) {
        OfiLock lock = fabric.has(EfaDirectFix.DIRECT_READS_LOCKED) ? epListLock() : OfiLock.NONE;
        lock.lock();
        int result = work.getAsInt();
        lock.unlock();
        return result;
    }

    private boolean bypasses() {
        return underOurLock(() -> (int) get(BYPASSES)) != 0;
    }

    boolean hasStagedEntries() {
        return underOurLock(() -> ringIsEmpty() ? 0 : 1) != 0;
    }

    @Override
    public int read(int count, Consumer<Completion> sink) {
        if (bypasses()) {
            return readfrom(count, sink);
        }
        if (!fabric.has(EfaDirectFix.DIRECT_READS_LOCKED)) {
            return ofiCqReadfrom(count, sink);
        }
        progress();
        return underOurLock(() -> ofiCqReadEntries(count, sink));
    }

    /** At an error it stops with the poll open, also if it has entries to return. */
    @Upstream("efa_cq_readfrom")
    private int readfrom(int count, Consumer<Completion> sink) {
        epListLock().lock();
        int result = ringIsEmpty() ? readDevice(count, sink) : ofiCqReadEntries(count, sink);
        epListLock().unlock();
        return result;
    }

    private int readDevice(int count, Consumer<Completion> sink) {
        int taken = 0;
        for (poll.startPoll(); poll.isAvailable(); poll.nextPoll()) {
            if (poll.entry().failed()) {
                poll.suspend();
                return taken > 0 ? taken : Errno.EAVAIL.result();
            }
            CqEntry read = CqEntry.readDataEntry(this);
            if (read.isReported()) {
                sink.accept(new Completion(read.context(), read.length(), Optional.empty(), false));
                releaseOpe();
                taken++;
            }
            if (taken == count) {
                break;
            }
        }
        poll.endPoll();
        return taken > 0 ? taken : Errno.EAGAIN.result();
    }

    private void releaseOpe() {
        if (fabric.tracksOpes()) {
            DirectOpe.release(poll.endpointOfEntry(), get(WR_ID));
        }
    }

    @Override
    public int readError(Consumer<Completion> sink) {
        return bypasses() ? readerr(sink) : underOurLock(() -> ofiCqReaderr(sink));
    }

    @Upstream("efa_cq_readerr")
    private int readerr(Consumer<Completion> sink) {
        epListLock().lock();
        int result = ofiCqReaderr(sink);
        if (result < 0 && poll.isOpen()) {
            poll.resume();
            CqEntry read = CqEntry.fillErrEntry(this, poll.endpointOfEntry());
            sink.accept(
                    new Completion(read.context(), read.length(), Optional.of(CqEntry.errorOf(poll.entry())), false));
            releaseOpe();
            poll.endPoll();
            result = 1;
        }
        epListLock().unlock();
        return result;
    }

    @Override
    @Upstream("efa_cq_progress")
    protected void progress() {
        OfiLock lock = domain.efa.has(EfaFix.QP_TABLE_CQ_LOCKS) ? epListLock() : OfiLock.NONE;
        lock.lock();
        CqStaging.poll(this, READ_SIZE);
        lock.unlock();
    }

    @Override
    protected boolean pollIbvCq() {
        return CqStaging.poll(this, CqStaging.NO_LIMIT);
    }

    @Override
    public int blockingRead(int count, Optional<Duration> timeout, Consumer<Completion> sink) {
        CqChannel channel = channel();
        if (channel != null) {
            return channel.sreadfrom(count, timeout, sink);
        }
        boolean invalid = fabric.has(EfaDirectFix.DIRECT_BLOCKING_READ) && !fabric.has(EfaDirectFix.SREAD_HAS_DEADLINE);
        return (invalid ? Errno.EINVAL : Errno.ENOSYS).result();
    }

    @Override
    @Upstream("efa_cq_signal")
    public int signal() {
        CqChannel channel = channel();
        if (channel == null) {
            return Errno.EINVAL.result();
        }
        channel.signal();
        return 0;
    }

    private @Nullable CqChannel channel() {
        return follow(CHANNEL, CqChannel.class);
    }

    /** Before 2.6.0 the device's queue goes first, and only then does it ask whether an endpoint holds the CQ. */
    @Override
    @Upstream("efa_cq_close")
    public int close() {
        boolean closed = fabric.has(EfaDirectFix.CQ_CLOSE_CHECKS_FIRST)
                ? ofiCqCleanup() == 0 && destroyIbvCq()
                : destroyIbvCq() && ofiCqCleanup() == 0;
        if (!closed) {
            return Errno.EBUSY.result();
        }
        heap.free(get(CHANNEL));
        heap.free(get(ERR_BUF));
        heap.free(address());
        return 0;
    }

    /** Each try acknowledges all events that were ever taken. Returns false if a QP still uses the queue. */
    private boolean destroyIbvCq() {
        CqChannel channel = hasDeviceQueue() ? channel() : null;
        if (channel != null) {
            channel.acknowledgeEvents();
        }
        if (!destroyDeviceQueue()) {
            return false;
        }
        poll.queueDestroyed();
        if (channel != null) {
            channel.awaitAcknowledgements();
        }
        return true;
    }
}
