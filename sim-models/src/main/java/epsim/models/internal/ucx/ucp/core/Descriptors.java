package epsim.models.internal.ucx.ucp.core;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Struct;
import epsim.core.Upstream;

/** {@code ucp_recv_desc_t}, and the worker's pool {@code am_mps} from which most of them and the copies of headers come. */
@Upstream(file = "src/ucp/core/ucp_request.inl")
final class Descriptors {
    private static final Struct DESCRIPTOR = Struct.named("ucp_recv_desc_t");
    static final Field TAG_LIST = DESCRIPTOR.listNode("tag_list");
    static final Field FLAGS = DESCRIPTOR.field("flags");
    static final long SIZE = DESCRIPTOR.size();
    /** {@code UCP_RECV_DESC_FLAG_MALLOC}: it is a heap block. */
    static final int MALLOC = 1;

    /** The word before each object of a pool leads to that pool. */
    private static final Field POOL = new Field("ucs_mpool_elem_t", "mpool", 0, Long.BYTES);

    private final UcpWorker worker;
    private final Heap heap;
    private final Mpool pool;

    Descriptors(UcpWorker worker) {
        this.worker = worker;
        heap = worker.sim.heap();
        pool = new Mpool(worker.sim, "ucp_am_bufs", POOL.size() + SIZE);
    }

    /** Returns NULL if memory runs out. */
    @Upstream("ucp_recv_desc_init")
    long init() {
        long descriptor = get();
        if (descriptor != 0) {
            heap.write(descriptor, FLAGS, 0);
        }
        return descriptor;
    }

    @Upstream("ucp_recv_desc_release")
    void release(long descriptor) {
        put(descriptor);
    }

    @Upstream(value = "ucs_mpool_set_get_inline", file = "src/ucs/datastruct/mpool_set.inl")
    long get() {
        long element = pool.get();
        if (element == 0) {
            return 0;
        }
        heap.write(element, POOL, worker.address());
        return element + POOL.size();
    }

    @Upstream(value = "ucs_mpool_put_inline", file = "src/ucs/datastruct/mpool.inl")
    void put(long object) {
        long element = object - POOL.size();
        heap.attached(heap.read(element, POOL), UcpWorker.class)
                .descriptors
                .pool
                .put(element);
    }

    void cleanup() {
        pool.cleanupEmpty();
    }
}
