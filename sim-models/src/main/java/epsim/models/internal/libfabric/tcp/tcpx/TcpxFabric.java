package epsim.models.internal.libfabric.tcp.tcpx;

import epsim.core.Upstream;
import epsim.models.fabric.Domain;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Opened;
import epsim.models.fabric.PassiveEndpoint;
import epsim.models.internal.libfabric.tcp.common.TcpFabric;
import epsim.models.internal.libfabric.tcp.common.TcpFix;
import epsim.models.internal.libfabric.tcp.common.TcpVersion;
import epsim.models.internal.libfabric.tcp.socket.SocketSettings;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** tcp up to 1.17: MSG endpoints with a lock each, which progress through the CQs and the EQ that they are bound to. */
public final class TcpxFabric extends TcpFabric {
    private static final Set<Feature> WITHOUT_COUNTERS = offer();
    private static final Set<Feature> WITH_COUNTERS = offer(Feature.COUNTERS);

    public TcpxFabric(SocketSettings settings, TcpVersion version) {
        super(settings, version);
    }

    @Override
    public Set<Feature> features() {
        return version.has(TcpFix.TCP_COUNTERS) ? WITH_COUNTERS : WITHOUT_COUNTERS;
    }

    @Override
    @Upstream(value = "tcpx_passive_ep", file = "prov/tcp/src/tcpx_ep.c")
    public Opened<PassiveEndpoint> openPassiveEndpoint(String name) {
        return new TcpxPep(this, name).open(name);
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
