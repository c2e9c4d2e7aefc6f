package epsim.models.internal.libfabric.tcp.tcpx;

import com.google.common.collect.ImmutableSet;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.internal.libfabric.tcp.common.TcpFabric;
import epsim.models.internal.libfabric.tcp.common.TcpVersion;
import epsim.models.internal.libfabric.tcp.socket.SocketSettings;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** tcp up to 1.17: MSG endpoints with a lock each, which progress through the CQs and the EQ that they are bound to. */
public final class TcpxFabric extends TcpFabric {
    public TcpxFabric(SocketSettings settings, TcpVersion version) {
        super(settings, version);
    }

    @Override
    public Set<Feature> features() {
        return ImmutableSet.of(Feature.CONNECTED_ENDPOINTS, Feature.RMA_READ, Feature.BLOCKING_READ);
    }

    @Override
    public @Nullable MsgDomain createDomain(String name, Domain.Attributes attributes, Endpoint.Type type) {
        return TcpxDomain.open(this, name, attributes);
    }

    @Override
    public @Nullable MsgEq createEq(String name) {
        return TcpxEq.create(this, name);
    }
}
