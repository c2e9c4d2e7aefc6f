package epsim.models.internal.libfabric.rxm;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import epsim.core.Sim;
import epsim.models.StepContext;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Opened;
import epsim.models.internal.libfabric.api.CoreProvider;
import epsim.models.internal.libfabric.util.Allocation;
import java.util.Set;

/** The rxm provider in one run, with the core provider under it. */
record RxmFabric(Sim sim, RxmVersion version, CoreProvider core, RxmSettings settings) implements Fabric {
    static final String ENDPOINT = "endpoint";
    static final String SET = "set";

    private static final ImmutableSet<Feature> FEATURES = Sets.immutableEnumSet(
            Feature.RDM_ENDPOINTS,
            Feature.TAGGED,
            Feature.MULTI_RECEIVE,
            Feature.RMA_READ,
            Feature.BLOCKING_READ,
            Feature.RMA_WRITE,
            Feature.RMA_TARGET,
            Feature.REMOTE_DATA,
            Feature.INJECT,
            Feature.DELIVERY_COMPLETE,
            Feature.COUNTERS,
            Feature.PEEK);

    @Override
    public Set<Feature> features() {
        return FEATURES;
    }

    @Override
    public Opened<Domain> openDomain(String name, Domain.Attributes attributes, Endpoint.Type type) {
        return Allocation.opened(RxmDomain.open(this, name, attributes));
    }

    @Override
    public FabricPeer peer(String name) {
        return core.peer(name);
    }

    @Override
    public int perform(String step, StepContext context) {
        RxmEp ep = context.object(ENDPOINT, RxmEp.class);
        return context.flag(SET) ? ep.resources.setopt() : ep.resources.getopt();
    }
}
