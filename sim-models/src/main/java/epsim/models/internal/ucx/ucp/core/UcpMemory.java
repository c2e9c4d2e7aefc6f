package epsim.models.internal.ucx.ucp.core;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.config.UcpVersion;
import epsim.models.internal.ucx.ucp.transport.Memtrack;
import org.jspecify.annotations.Nullable;

/** {@code ucp_mem_t}: memory that the application has mapped, or has had UCP allocate. tcp registers nothing. */
@Upstream(file = "src/ucp/core/ucp_mm.c")
public final class UcpMemory extends Pointer {
    private static final Struct HANDLE = Struct.named("ucp_mem_t");
    /** NULL for the application's own memory. */
    private static final Field ALLOCATED = HANDLE.field("address");

    private static final long LENGTH = 4096;

    private final UcpContext context;

    private UcpMemory(UcpContext context, long address) {
        super(context.sim.heap(), address);
        this.context = context;
    }

    /** Returns null if memory runs out. */
    @Upstream("ucp_mem_map")
    public static @Nullable UcpMemory map(UcpContext context, boolean allocate) {
        Heap heap = context.sim.heap();
        long allocated = allocate ? memAlloc(heap) : 0;
        long address = allocate && allocated == 0 ? 0 : Memtrack.calloc(heap, HANDLE.size(), "ucp_memh");
        if (address == 0) {
            Memtrack.free(heap, allocated);
            return null;
        }
        heap.write(address, ALLOCATED, allocated);
        return new UcpMemory(context, address);
    }

    @Upstream(value = "uct_mem_alloc", file = "src/uct/base/uct_mem.c")
    private static long memAlloc(Heap heap) {
        return Memtrack.malloc(heap, LENGTH, "user memory");
    }

    /** When UCP first had a registration cache, only the cache's callback freed what was allocated. */
    @Upstream("ucp_mem_unmap")
    public void unmap() {
        UcpVersion version = context.version;
        if (context.config.rcache()
                || !version.has(UcpFix.UCP_CACHES_REGISTRATIONS)
                || version.has(UcpFix.UNMAP_FREES_WITHOUT_CACHE)) {
            Memtrack.free(heap, get(ALLOCATED));
        }
        Memtrack.free(heap, address());
    }
}
