package epsim.models.internal.libfabric.shm;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.ofi.OfiMutex;
import epsim.models.internal.libfabric.util.FidList;

/** {@code util_wait_yield}: a wait object that never sleeps, but drives each endpoint that was ever bound to its owner. */
@Upstream(file = "prov/util/src/util_wait.c")
final class YieldWait {
    private static final Struct WAIT = Struct.named("util_wait_yield");
    private static final Field FID_LIST = WAIT.listNode("fid_list");
    private static final Field LOCK = WAIT.field("lock");
    static final int SIZE = (int) WAIT.size();

    private final Heap heap;
    private final FidList fids;

    YieldWait(Sim sim, String owner, long address) {
        heap = sim.heap();
        fids = new FidList(heap, address, FID_LIST, new OfiMutex(sim, owner + ".wait.lock", LOCK.in(address)));
    }

    @Upstream("ofi_wait_add_fid")
    int add(SmrEp ep) {
        return fids.insert(ep.address());
    }

    /** {@code ofi_wait_del_fid}, which only our own fix calls. */
    void remove(SmrEp ep) {
        fids.remove(ep.address());
    }

    /** One lap of the wait. It only hands each pointer on, so a freed endpoint is first read by its progress. */
    @Upstream("util_wait_yield_run")
    void tryEach() {
        fids.lock().lock();
        fids.forEachPointer(ep -> heap.findAttached(ep, SmrEp.class)
                .orElseGet(() -> heap.attached(ep, SmrEp.class))
                .trywait());
        fids.lock().unlock();
    }

    @Upstream("fi_wait_cleanup")
    void cleanUp() {
        fids.freeNodes();
    }
}
