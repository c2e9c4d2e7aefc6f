package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Struct;
import epsim.core.Timer;
import epsim.core.Upstream;
import epsim.models.fabric.Completion;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.ofi.OfiAtomic;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.jar.Attributes;

/** {@code efa_rdm_cq}: the application's queue, and the device's queue that feeds it. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_cq.c")
final class EfaRdmCq extends EfaCq {
    private static final Struct CQ = EfaCq.extend("efa_rdm_cq");
    private static final Field IBV_CQ_POLL_LIST = CQ.listNode("ibv_cq_poll_list");
    static final Field PROGRESS_EP_LIST = CQ.listNode("progress_ep_list");
    private static final Field WAKEUP = CQ.field("wakeup");
    private static final Field NEED_TO_SCAN_EP_LIST = CQ.field("need_to_scan_ep_list");

    final PollList pollList;
    private final Efa efa;
    private final OfiAtomic signalled;

    private EfaRdmCq(EfaDomain domain, long address, String name, Attributes attributes) {
        super(domain, address, name, attributes);
        efa = domain.efa;
        signalled = new OfiAtomic(sim, name, address, WAKEUP);
        dlist.initHead(address, IBV_CQ_POLL_LIST);
        pollList = new PollList(efa, at(IBV_CQ_POLL_LIST), epListLock());
        dlist.initHead(address, PROGRESS_EP_LIST);
    }

    @Upstream("efa_rdm_cq_open")
    static Opened<CompletionQueue> open(EfaDomain domain, String name, Attributes attributes) {
        Heap heap = domain.efa.heap;
        long address = heap.tryCalloc(CQ.size(), name, "efa_rdm_cq_open");
        if (address == 0) {
            return Opened.failed(Errno.ENOMEM);
        }
        EfaRdmCq cq = new EfaRdmCq(domain, address, name, attributes);
        if (cq.init() != 0) {
            heap.free(address);
            return Opened.failed(Errno.ENOMEM);
        }
        cq.createDeviceQueue();
        return Opened.ok(cq);
    }

    @Override
    protected boolean pollIbvCq() {
        return CqPoll.pollIbvCq(this, CqPoll.NO_LIMIT);
    }

    @Override
    @Upstream("efa_rdm_cq_readfrom")
    public int read(int count, Consumer<Completion> sink) {
        domain.srxLock.lock();
        int result = ofiCqReadfrom(count, sink);
        domain.srxLock.unlock();
        return result;
    }

    /** With shm, which is on by default, it never sleeps for more than 1 ms. So to the scheduler it is a loop that polls. */
    @Override
    @Upstream("efa_rdm_cq_sreadfrom")
    public int blockingRead(int count, Optional<Duration> timeout, Consumer<Completion> sink) {
        if (waitObject() == null) {
            return Errno.ENOSYS.result();
        }
        Timer timer = timeout.map(sim::timer).orElse(null);
        Loop loop = sim.pollingLoop();
        int result;
        do {
            loop.lap();
            result = read(count, sink);
            if (result == Errno.EAGAIN.result() && signalled.get() != 0) {
                signalled.set(0);
                result = Errno.ECANCELED.result();
            }
        } while (result == Errno.EAGAIN.result() && (timer == null || !timer.expired()));
        if (timer != null) {
            timer.cancel();
        }
        return result;
    }

    @Override
    @Upstream("efa_rdm_cq_signal")
    public int signal() {
        if (waitObject() == null) {
            return Errno.EINVAL.result();
        }
        signalled.set(1);
        return 0;
    }

    @Override
    @Upstream("efa_rdm_cq_progress")
    protected void progress() {
        epListLock().lock();
        if (get(NEED_TO_SCAN_EP_LIST) != 0) {
            InternalRxPkts.postInitial(endpoints());
            set(NEED_TO_SCAN_EP_LIST, 0);
        }
        pollList.forEach(EfaRdmCq.class, cq -> CqPoll.pollIbvCq(cq, READ_SIZE));
        EpProgress.progressAfterPoll(domain, endpoints());
        epListLock().unlock();
    }

    /** Makes the next read post the receive buffers of a new endpoint. */
    void requestScan() {
        epListLock().lock();
        set(NEED_TO_SCAN_EP_LIST, 1);
        epListLock().unlock();
    }

    /** The device queue goes first, so it is lost if only an endpoint that has no queue pair holds the CQ. */
    @Override
    @Upstream("efa_rdm_cq_close")
    public int close() {
        if (efa.has(EfaFix.BUSY_CLOSE_CHANGES_NOTHING) && isHeld()) {
            return Errno.EBUSY.result();
        }
        if (!destroyDeviceQueue()) {
            return Errno.EBUSY.result();
        }
        int result = ofiCqCleanup();
        if (result == 0) {
            heap.free(address());
        }
        return result;
    }
}
