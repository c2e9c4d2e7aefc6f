package epsim.models.internal.libfabric.efa;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.efa.device.RemoteEfaProcess;
import java.util.Set;

/** The {@code efa} fabric, whose RDM endpoints run EFA's protocol over the device. */
final class RdmFabric implements Fabric {
    private static final ImmutableSet<Feature> FEATURES = Sets.immutableEnumSet(
            Feature.RDM_ENDPOINTS,
            Feature.TAGGED,
            Feature.MULTI_RECEIVE,
            Feature.RMA_READ,
            Feature.RMA_WRITE,
            Feature.RMA_TARGET,
            Feature.REMOTE_DATA,
            Feature.INJECT,
            Feature.DELIVERY_COMPLETE,
            Feature.COUNTERS,
            Feature.PEEK);

    private final Efa efa;

    RdmFabric(Efa efa) {
        this.efa = efa;
    }

    @Override
    public Set<Feature> features() {
        return efa.has(EfaFix.BLOCKING_READS) ? Sets.union(FEATURES, Set.of(Feature.BLOCKING_READ)) : FEATURES;
    }

    @Override
    public Opened<Domain> openDomain(String name, Domain.Attributes attributes, Endpoint.Type type) {
        return EfaDomain.open(efa, name, address -> new RdmDomain(efa, address, name, attributes));
    }

    @Override
    public FabricPeer peer(String name) {
        return new RemoteEfaProcess(efa.sim, name);
    }
}
