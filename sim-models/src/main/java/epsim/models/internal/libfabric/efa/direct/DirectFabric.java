package epsim.models.internal.libfabric.efa.direct;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.efa.Efa;
import epsim.models.internal.libfabric.efa.EfaDomain;
import epsim.models.internal.libfabric.efa.device.Adapter;
import epsim.models.internal.libfabric.efa.device.RemoteEfaProcess;
import java.util.Set;

/** The {@code efa-direct} fabric in one run. */
final class DirectFabric implements Fabric {
    private static final ImmutableSet<Feature> FEATURES = Sets.immutableEnumSet(
            Feature.RDM_ENDPOINTS,
            Feature.RMA_READ,
            Feature.RMA_WRITE,
            Feature.RMA_TARGET,
            Feature.REMOTE_DATA,
            Feature.INJECT,
            Feature.DELIVERY_COMPLETE,
            Feature.COUNTERS,
            Feature.CANCEL_REFUSED);

    final Efa efa;

    /** The device's {@code qp_gen_table}. */
    final long qpGenerations;

    private final Set<EfaDirectFix> fixes;
    private final DirectSettings settings;

    DirectFabric(Efa efa, Set<EfaDirectFix> fixes, DirectSettings settings) {
        this.efa = efa;
        this.fixes = fixes;
        this.settings = settings;
        qpGenerations = efa.heap.global((long) Adapter.QUEUE_PAIRS * Long.BYTES, "qp_gen_table");
    }

    boolean has(EfaDirectFix fix) {
        return fixes.contains(fix);
    }

    /** Whether the provider uses the device's rings itself, in place of rdma-core. */
    boolean usesRings() {
        return settings.directDataPath() && has(EfaDirectFix.DIRECT_DATA_PATH);
    }

    /** {@code efa_env.track_mr}. */
    boolean tracksOpes() {
        return settings.tracksRegions() && has(EfaDirectFix.DIRECT_TRACKS_OPES);
    }

    @Override
    public Set<Feature> features() {
        return has(EfaDirectFix.DIRECT_BLOCKING_READ) ? Sets.union(FEATURES, Set.of(Feature.BLOCKING_READ)) : FEATURES;
    }

    @Override
    public Opened<Domain> openDomain(String name, Domain.Attributes attributes, Endpoint.Type type) {
        return EfaDomain.open(efa, name, address -> new DirectDomain(this, address, name, attributes));
    }

    @Override
    public FabricPeer peer(String name) {
        return new RemoteEfaProcess(efa.sim, name);
    }
}
