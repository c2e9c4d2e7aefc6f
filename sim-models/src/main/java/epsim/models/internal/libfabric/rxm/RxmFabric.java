package epsim.models.internal.libfabric.rxm;

import com.google.common.collect.ImmutableSet;
import epsim.core.Sim;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.api.CoreProvider;
import epsim.models.internal.libfabric.util.Allocation;
import java.util.Set;

/** The rxm provider in one run, with the core provider under it. */
record RxmFabric(Sim sim, RxmVersion version, CoreProvider core, int receiveBuffers) implements Fabric {
    @Override
    public Set<Feature> features() {
        return ImmutableSet.of(
                Feature.RDM_ENDPOINTS, Feature.TAGGED, Feature.MULTI_RECEIVE, Feature.RMA_READ, Feature.BLOCKING_READ);
    }

    @Override
    public Opened<Domain> openDomain(String name, Domain.Attributes attributes, Endpoint.Type type) {
        return Allocation.opened(RxmDomain.open(this, name, attributes));
    }

    @Override
    public FabricPeer peer(String name) {
        return core.peer(name);
    }
}
