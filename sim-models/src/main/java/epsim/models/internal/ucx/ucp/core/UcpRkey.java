package epsim.models.internal.ucx.ucp.core;

import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.transport.Memtrack;
import org.jspecify.annotations.Nullable;

/** {@code ucp_rkey_t}. */
@Upstream(file = "src/ucp/core/ucp_rkey.c")
public record UcpRkey(Heap heap, long address) {
    /** Returns null if memory runs out. */
    @Upstream("ucp_ep_rkey_unpack")
    public static @Nullable UcpRkey unpack(UcpEp ep) {
        Heap heap = ep.worker().sim.heap();
        long address = Memtrack.malloc(heap, 32, "ucp_rkey");
        return address == 0 ? null : new UcpRkey(heap, address);
    }

    @Upstream("ucp_rkey_destroy")
    public void destroy() {
        Memtrack.free(heap, address);
    }
}
