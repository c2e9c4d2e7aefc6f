package epsim.models.internal.ucx.ucp.core;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpConfig;
import epsim.models.internal.ucx.ucp.config.UcpVersion;
import epsim.models.internal.ucx.ucp.transport.Memtrack;
import org.jspecify.annotations.Nullable;

/** {@code ucp_context_t}. */
@Upstream(file = "src/ucp/core/ucp_context.c")
public final class UcpContext extends Pointer {
    private static final Struct CONTEXT = Struct.named("ucp_context_t");
    private static final Field TL_RSCS = CONTEXT.field("tl_rscs");

    final Sim sim;
    final UcpVersion version;
    final UcpConfig config;

    private UcpContext(Sim sim, long address, UcpVersion version, UcpConfig settings) {
        super(sim.heap(), address);
        this.sim = sim;
        this.version = version;
        this.config = settings;
    }

    /** Returns null if memory runs out. */
    @Upstream("ucp_init_version")
    public static @Nullable UcpContext init(Sim sim, UcpVersion version, UcpConfig settings, String name) {
        Heap heap = sim.heap();
        long address = Memtrack.calloc(heap, CONTEXT.size(), "ucp context");
        if (address == 0) {
            return null;
        }
        heap.rename(address, () -> name);
        long resources = Memtrack.calloc(heap, 8L * settings.lanes(), "ucp resources");
        if (resources == 0) {
            Memtrack.free(heap, address);
            return null;
        }
        heap.write(address, TL_RSCS, resources);
        return new UcpContext(sim, address, version, settings);
    }

    @Upstream("ucp_cleanup")
    public void cleanup() {
        Memtrack.free(heap, get(TL_RSCS));
        Memtrack.free(heap, address());
    }
}
