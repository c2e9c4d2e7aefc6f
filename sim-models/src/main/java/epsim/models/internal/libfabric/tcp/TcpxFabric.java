package epsim.models.internal.libfabric.tcp;

import com.google.common.collect.ImmutableSet;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.internal.libfabric.tcp.socket.Network;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** tcp up to 1.17: MSG endpoints with a lock each, which progress through the CQs and the EQ that they are bound to. */
final class TcpxFabric extends TcpFabric {
    TcpxFabric(Network network, TcpVersion version) {
        super(network, version);
    }

    @Override
    public Set<Feature> features() {
        return ImmutableSet.of(Feature.CONNECTED_ENDPOINTS, Feature.RMA_READ, Feature.BLOCKING_READ);
    }

    @Override
    @Nullable
    TcpDomain createDomain(String name, Domain.Attributes attributes, Endpoint.Type type) {
        return TcpxDomain.open(this, name, attributes);
    }

    @Override
    public @Nullable TcpEq createEq(String name) {
        return TcpxEq.create(this, name);
    }
}
