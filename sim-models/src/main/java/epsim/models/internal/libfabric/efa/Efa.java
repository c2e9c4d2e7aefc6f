package epsim.models.internal.libfabric.efa;

import com.google.common.collect.ImmutableSet;
import epsim.core.Heap;
import epsim.core.Mutex;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.efa.device.Adapter;
import epsim.models.internal.libfabric.efa.device.RemoteEfaProcess;
import epsim.models.internal.libfabric.ofi.Dlist;
import epsim.models.internal.libfabric.util.UtilVersion;
import java.util.Set;

/** The provider and its device in one run. */
final class Efa implements Fabric {
    private static final ImmutableSet<Feature> FEATURES = ImmutableSet.of(Feature.RDM_ENDPOINTS, Feature.TAGGED);

    final Sim sim;
    final Heap heap;
    final Dlist dlist;
    final UtilVersion util;
    final EfaSettings settings;
    final Adapter adapter;
    /** The device's {@code qp_table}, or NULL in builds where each domain has its own. */
    final long qpTable;

    final Mutex qpTableLock;

    /** Stands for the {@code ibv_pd} of every domain. */
    final long protectionDomain;

    private final Set<EfaFix> fixes;

    Efa(Sim sim, Set<EfaFix> fixes, UtilVersion util, EfaSettings settings) {
        this.util = util;
        this.sim = sim;
        this.fixes = fixes;
        this.settings = settings;
        heap = sim.heap();
        dlist = new Dlist(heap);
        adapter = new Adapter(sim, settings.network(), settings.reusesQpNumbers());
        qpTable = has(EfaFix.DEVICE_QP_TABLE) ? heap.global(BaseEp.QP_TABLE_SIZE, "qp_table") : 0;
        qpTableLock = sim.mutex("qp_table_lock");
        protectionDomain = heap.global(EfaDomain.PD.size(), "ibv_pd");
    }

    boolean has(EfaFix fix) {
        return fixes.contains(fix);
    }

    @Override
    public Set<Feature> features() {
        return FEATURES;
    }

    @Override
    public Opened<Domain> openDomain(String name, Domain.Attributes attributes, Endpoint.Type type) {
        return EfaDomain.open(this, name, attributes);
    }

    @Override
    public FabricPeer peer(String name) {
        return new RemoteEfaProcess(sim, name);
    }

    /** The provider's last resort. With no EQ bound to the endpoint, it prints the error and aborts. */
    @Upstream(value = "efa_base_ep_write_eq_error", file = "prov/efa/src/efa_base_ep.c")
    RuntimeException abort(String error) {
        throw sim.exit("the provider aborts: " + error);
    }
}
