package epsim.models.internal.ucx.ucp;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.transport.Memtrack;
import org.jspecify.annotations.Nullable;

/** {@code ucp_context_t}. */
@Upstream(file = "src/ucp/core/ucp_context.c")
final class Context extends Pointer {
    private static final Struct CONTEXT = Struct.named("ucp_context_t");
    private static final Field RESOURCES = CONTEXT.field("tl_rscs");

    final Sim sim;
    final UcpVersion version;
    final Settings settings;

    private Context(Sim sim, long address, UcpVersion version, Settings settings) {
        super(sim.heap(), address);
        this.sim = sim;
        this.version = version;
        this.settings = settings;
    }

    /** Returns null if memory runs out. */
    @Upstream("ucp_init_version")
    static @Nullable Context init(Sim sim, UcpVersion version, Settings settings, String name) {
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
        heap.write(address, RESOURCES, resources);
        return new Context(sim, address, version, settings);
    }

    @Upstream("ucp_cleanup")
    void cleanup() {
        Memtrack.free(heap, get(RESOURCES));
        Memtrack.free(heap, address());
    }
}
