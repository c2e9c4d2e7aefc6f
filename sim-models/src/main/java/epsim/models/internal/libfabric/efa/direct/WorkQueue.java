package epsim.models.internal.libfabric.efa.direct;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.BaseEp;
import epsim.models.internal.libfabric.ofi.OfiLock;

/** {@code efa_data_path_direct_wq}: the table that leads from the id of a device's request back to its {@code wr_id}. */
@Upstream(file = "prov/efa/src/efa_data_path_direct_internal.h")
final class WorkQueue extends Pointer {
    private static final int INDEX_BITS = 16;
    private static final long INDEX_MASK = (1 << INDEX_BITS) - 1;

    private static final Struct WQ = Struct.named("efa_data_path_direct_wq");
    private static final Field WRID = WQ.field("wrid");
    private static final Field WRID_IDX_POOL = WQ.field("wrid_idx_pool");
    private static final Field WQLOCK = WQ.field("wqlock");
    private static final Field WQE_CNT = WQ.field("wqe_cnt", 4);
    private static final Field WQE_POSTED = WQ.field("wqe_posted", 4);
    private static final Field WQE_COMPLETED = WQ.field("wqe_completed", 4);
    private static final Field POOL_NEXT = WQ.field("wrid_idx_pool_next", 4);
    private static final Field SHIFTED_GEN = WQ.field("shifted_gen");

    private static final Field WR_ID = Struct.named("wrid").field("slot");

    /** Upstream fills the pool with 0, 1, 2 and so on. A slot here holds its difference from that, so that zeros do. */
    private static final Field FREE_INDEX = Struct.named("wrid_idx_pool").field("slot", 4);

    WorkQueue(Heap heap, long address) {
        super(heap, address);
    }

    static WorkQueue in(Heap heap, long qp, DataPath.Side side) {
        return new WorkQueue(heap, BaseEp.DIRECT_QP.in(qp) + (side == DataPath.Side.SEND ? 0 : WQ.size()));
    }

    /** Returns false if memory is short. The first table is then freed, and the pointer to it stays. */
    @Upstream("efa_data_path_direct_wq_initialize")
    boolean initialize(int count, DirectEp ep) {
        String site = "efa_data_path_direct_wq_initialize";
        set(WQE_CNT, count);
        set(WRID, heap.tryMalloc((long) count * WR_ID.size(), ep.name() + ".wrid", site));
        if (get(WRID) == 0) {
            return false;
        }
        set(WRID_IDX_POOL, heap.tryCalloc((long) count * FREE_INDEX.size(), ep.name() + ".wrid_idx_pool", site));
        if (get(WRID_IDX_POOL) == 0) {
            heap.free(get(WRID));
            if (ep.fabric.has(EfaDirectFix.WORK_QUEUE_FAILURE_CHECKED)) {
                set(WRID, 0);
            }
            return false;
        }
        set(WQLOCK, ep.address());
        return true;
    }

    @Upstream("efa_data_path_direct_wq_finalize")
    void finish() {
        heap.free(get(WRID));
        set(WRID, 0);
        heap.free(get(WRID_IDX_POOL));
        set(WRID_IDX_POOL, 0);
    }

    void setGeneration(long generation) {
        set(SHIFTED_GEN, generation << INDEX_BITS);
    }

    /** Whether a request with this id was posted to this queue, and not to an earlier QP of the same number. */
    boolean hasGenerationOf(long requestId) {
        return (requestId & ~INDEX_MASK) == get(SHIFTED_GEN);
    }

    boolean isFull() {
        return get(WQE_POSTED) - get(WQE_COMPLETED) == get(WQE_CNT);
    }

    @Upstream("efa_wq_get_next_wrid_idx")
    long takeRequestId(long wrId) {
        long next = get(POOL_NEXT);
        long index = next + heap.read(poolSlot(next), FREE_INDEX);
        heap.write(wridSlot(index), WR_ID, wrId);
        add(POOL_NEXT, 1);
        add(WQE_POSTED, 1);
        return index | get(SHIFTED_GEN);
    }

    long wrIdOf(long requestId) {
        return heap.read(wridSlot(requestId & INDEX_MASK), WR_ID);
    }

    /** Takes the lock of the endpoint, which that destroys as its close begins. */
    @Upstream("efa_wq_put_wrid_idx")
    void putBack(long requestId) {
        OfiLock lock = heap.attached(get(WQLOCK), DirectEp.class).lock();
        lock.lock();
        long next = add(POOL_NEXT, -1);
        heap.write(poolSlot(next), FREE_INDEX, (requestId & INDEX_MASK) - next);
        add(WQE_COMPLETED, 1);
        lock.unlock();
    }

    private long poolSlot(long position) {
        return get(WRID_IDX_POOL) + position * FREE_INDEX.size();
    }

    private long wridSlot(long index) {
        return get(WRID) + index * WR_ID.size();
    }
}
