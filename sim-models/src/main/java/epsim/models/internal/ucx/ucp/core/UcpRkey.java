package epsim.models.internal.ucx.ucp.core;

import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.transport.Memtrack;

/** {@code ucp_rkey_t}. */
@Upstream(file = "src/ucp/core/ucp_rkey.c")
public record UcpRkey(UcpWorker worker, long address) {
    /** Returns the key's address, or NULL if memory runs out. */
    @Upstream("ucp_ep_rkey_unpack")
    public static long unpack(UcpEp ep) {
        UcpWorker worker = ep.worker();
        worker.csEnter();
        long address = Memtrack.malloc(worker.sim.heap(), 32, "ucp_rkey");
        worker.csExit();
        return address;
    }

    /** Upstream returns the key to a pool of its worker, and so needs the worker's lock. */
    @Upstream("ucp_rkey_destroy")
    public void destroy() {
        worker.csEnter();
        Memtrack.free(worker.sim.heap(), address);
        worker.csExit();
    }
}
