package epsim.models.internal.ucx.ucp.transport;

import epsim.core.Heap;
import epsim.core.Upstream;

/** UCX's allocator. Every allocation may fail. */
@Upstream(file = "src/ucs/debug/memtrack.c")
public final class Memtrack {
    private Memtrack() {}

    @Upstream("ucs_malloc")
    public static long malloc(Heap heap, long size, String name) {
        return heap.tryMalloc(size, name, name);
    }

    @Upstream("ucs_calloc")
    public static long calloc(Heap heap, long size, String name) {
        return heap.tryCalloc(size, name, name);
    }

    @Upstream("ucs_free")
    public static void free(Heap heap, long block) {
        heap.free(block);
    }
}
