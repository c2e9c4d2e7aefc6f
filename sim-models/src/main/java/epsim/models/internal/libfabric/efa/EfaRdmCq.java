package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Completion;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Opened;
import java.util.function.Consumer;
import java.util.jar.Attributes;

/** {@code efa_rdm_cq}: the application's queue, and the device's queue that feeds it. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_cq.c")
final class EfaRdmCq extends EfaCq {
    /** {@code FI_EFA_CQ_READ_SIZE}. */
    private static final int READ_SIZE = 50;

    private static final Struct CQ = EfaCq.extend("efa_rdm_cq");
    private static final Field IBV_CQ_POLL_LIST = CQ.listNode("ibv_cq_poll_list");
    static final Field PROGRESS_EP_LIST = CQ.listNode("progress_ep_list");
    private static final Field NEED_TO_SCAN_EP_LIST = CQ.field("need_to_scan_ep_list");

    private static final Struct POLL_ITEM = Struct.named("efa_ibv_cq_poll_list_entry");
    private static final Field POLL_ENTRY = POLL_ITEM.listNode("entry");
    private static final Field POLLED_CQ = POLL_ITEM.field("cq");
    private static final Field POLL_REF = POLL_ITEM.field("ref");

    private final Efa efa;

    private EfaRdmCq(EfaDomain domain, long address, String name, Attributes attributes) {
        super(domain, address, name, attributes);
        efa = domain.efa;
        dlist.initHead(address, IBV_CQ_POLL_LIST);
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

    @Override
    @Upstream("efa_rdm_cq_progress")
    protected void progress() {
        epListLock().lock();
        if (get(NEED_TO_SCAN_EP_LIST) != 0) {
            endpoints().forEach(EfaRdmEp.class, ep -> {
                if (ep.isEnabled()) {
                    InternalRxPkts.postInternalRxPkts(ep);
                }
            });
            set(NEED_TO_SCAN_EP_LIST, 0);
        }
        dlist.forEach(at(IBV_CQ_POLL_LIST), POLL_ENTRY, item -> {
            CqPoll.pollIbvCq(heap.attached(heap.read(item, POLLED_CQ), EfaRdmCq.class), READ_SIZE);
            return true;
        });
        if (!efa.has(EfaFix.LISTS_PER_ENDPOINT)) {
            EpProgress.progressRdmPeersAndQueues(domain);
        } else if (!efa.has(EfaFix.PROGRESS_EP_LIST)) {
            endpoints().forEach(EfaRdmEp.class, EpProgress::progressPeersAndQueues);
        }
        epListLock().unlock();
    }

    /** Makes the next read post the receive buffers of a new endpoint. */
    void requestScan() {
        epListLock().lock();
        set(NEED_TO_SCAN_EP_LIST, 1);
        epListLock().unlock();
    }

    /** Makes a read of this CQ poll the device queue of {@code other}. Returns false if memory is short. */
    @Upstream(value = "efa_ibv_cq_poll_list_insert", file = "prov/efa/src/efa_cq.h")
    boolean pollListInsert(EfaRdmCq other) {
        epListLock().lock();
        long item = findPolled(other);
        if (item == 0) {
            item = heap.tryCalloc(POLL_ITEM.size(), "efa_ibv_cq_poll_list_entry", "efa_ibv_cq_poll_list_insert");
            if (item != 0) {
                heap.write(item, POLLED_CQ, other.address());
                dlist.insertTail(item, POLL_ENTRY, at(IBV_CQ_POLL_LIST));
            }
        }
        if (item != 0 && efa.has(EfaFix.POLL_LIST_COUNTS_ENDPOINTS)) {
            heap.add(item, POLL_REF, 1);
        }
        epListLock().unlock();
        return item != 0;
    }

    @Upstream(value = "efa_ibv_cq_poll_list_remove", file = "prov/efa/src/efa_cq.h")
    void pollListRemove(EfaRdmCq other) {
        epListLock().lock();
        long item = findPolled(other);
        boolean goes = item != 0 && (!efa.has(EfaFix.POLL_LIST_COUNTS_ENDPOINTS) || heap.add(item, POLL_REF, -1) == 0);
        if (goes) {
            dlist.remove(item, POLL_ENTRY);
        }
        epListLock().unlock();
        if (goes) {
            heap.free(item);
        }
    }

    private long findPolled(EfaRdmCq other) {
        return dlist.findFirstMatch(
                at(IBV_CQ_POLL_LIST), POLL_ENTRY, item -> heap.read(item, POLLED_CQ) == other.address());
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
