package epsim.models.internal.libfabric.efa;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Opened;
import java.util.jar.Attributes;

/** {@code efa_rdm_cntr}. A read of it makes the same progress as a read of a CQ. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_cntr.c")
final class EfaRdmCntr extends EfaCntr {
    private static final Struct CNTR = EfaCntr.extend("efa_rdm_cntr");
    private static final Field PEER_CNTR = CNTR.field("peer_cntr");
    private static final Field SHM_CNTR = CNTR.field("shm_cntr");
    private static final Field NEED_TO_SCAN_EP_LIST = CNTR.field("need_to_scan_ep_list");

    private EfaRdmCntr(EfaDomain domain, long address, String name, Attributes attributes) {
        super(domain, address, name, attributes);
        set(PEER_CNTR, heap.calloc(Long.BYTES, name + ".peer_cntr"));
    }

    /** Of shm's twin of the counter, the model has only the allocation. */
    @Upstream("efa_rdm_cntr_open")
    static Opened<Counter> open(EfaDomain domain, String name, Attributes attributes) {
        Heap heap = domain.efa.heap;
        long address = heap.tryCalloc(CNTR.size(), name, "efa_rdm_cntr_open");
        if (address == 0) {
            return Opened.failed(Errno.ENOMEM);
        }
        EfaRdmCntr counter = new EfaRdmCntr(domain, address, name, attributes);
        counter.set(SHM_CNTR, heap.tryCalloc(Long.BYTES, name + ".shm_cntr", "smr_cntr_open"));
        if (counter.get(SHM_CNTR) != 0) {
            return Opened.ok(counter);
        }
        if (domain.efa.has(EfaFix.FAILED_COUNTER_IS_DESTRUCTED)) {
            counter.cleanup();
        }
        heap.free(address);
        return Opened.failed(Errno.ENOMEM);
    }

    @Override
    protected void endpointEnabled() {
        endpoints().lock().lock();
        set(NEED_TO_SCAN_EP_LIST, 1);
        endpoints().lock().unlock();
    }

    @Override
    @Upstream("efa_rdm_cntr_progress")
    protected void progress() {
        endpoints().lock().lock();
        if (get(NEED_TO_SCAN_EP_LIST) != 0) {
            InternalRxPkts.postInitial(endpoints());
            set(NEED_TO_SCAN_EP_LIST, 0);
        }
        progressIbvCqPollList(EfaRdmCq.class, cq -> CqPoll.pollIbvCq(cq, EfaCq.READ_SIZE));
        EpProgress.progressAfterPoll(domain, endpoints());
        endpoints().lock().unlock();
    }

    @Override
    @CanIgnoreReturnValue
    protected int cleanup() {
        int result = ofiCntrCleanup();
        if (result == 0) {
            heap.free(get(SHM_CNTR));
            heap.free(get(PEER_CNTR));
        }
        return result;
    }
}
