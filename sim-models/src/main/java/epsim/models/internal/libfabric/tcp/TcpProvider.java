package epsim.models.internal.libfabric.tcp;

import com.google.common.collect.ImmutableMap;
import epsim.core.Sim;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.internal.libfabric.api.CoreProvider;
import epsim.models.internal.libfabric.tcp.common.TcpVersion;
import epsim.models.internal.libfabric.tcp.socket.Port;
import epsim.models.internal.libfabric.tcp.socket.Socket;
import epsim.models.internal.libfabric.tcp.socket.SocketSettings;
import epsim.models.internal.libfabric.tcp.tcpx.TcpxFabric;
import epsim.models.internal.libfabric.tcp.xnet.XnetFabric;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code tcp} provider. */
public final class TcpProvider implements Provider {
    private static final String SEGMENT_SIZE = "segment-size";
    private static final String SOCKET_BUFFER = "socket-buffer";

    @Override
    public String name() {
        return "tcp";
    }

    @Override
    public String description() {
        return "libfabric's tcp provider: MSG endpoints, and from 1.18 RDM endpoints";
    }

    @Override
    public Optional<URL> catalogue() {
        return Optional.ofNullable(Provider.class.getResource("libfabric.yaml"));
    }

    @Override
    public List<Parameter> settings() {
        Parameter.Type size = new Parameter.Size(1, 1L << 40);
        return List.of(
                Parameter.withDefault(SEGMENT_SIZE, size, "1448", "A longer message from a peer arrives in two parts"),
                Parameter.withDefault(SOCKET_BUFFER, size, "64KiB", "A longer send is written in two parts"));
    }

    @Override
    public List<String> faultPoints() {
        return List.of(Port.LISTEN_FAILS, Socket.REQUEST_LOST);
    }

    @Override
    public Map<String, String> realSettings() {
        return ImmutableMap.of(SEGMENT_SIZE, "any", SOCKET_BUFFER, "often megabytes");
    }

    @Override
    public CoreProvider start(Sim sim, Build build, Arguments settings) {
        TcpVersion version = TcpVersion.of(build);
        SocketSettings sockets = new SocketSettings(sim, settings.number(SEGMENT_SIZE), settings.number(SOCKET_BUFFER));
        return version.xnet() ? new XnetFabric(sockets, version) : new TcpxFabric(sockets, version);
    }
}
