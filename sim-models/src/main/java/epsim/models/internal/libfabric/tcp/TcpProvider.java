package epsim.models.internal.libfabric.tcp;

import epsim.core.Sim;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Model;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.internal.libfabric.tcp.socket.Port;
import java.net.URL;
import java.util.List;
import java.util.Optional;

/** The {@code tcp} provider. */
public final class TcpProvider implements Provider {
    static final String SEGMENT_SIZE = "segment-size";
    static final String SOCKET_BUFFER = "socket-buffer";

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
        return Optional.ofNullable(Provider.class.getResource("tcp.yaml"));
    }

    @Override
    public List<Parameter> settings() {
        Parameter.Type size = new Parameter.Size(1, 1L << 40);
        return List.of(
                Parameter.withDefault(SEGMENT_SIZE, size, "16KiB", "A longer message from a peer arrives in two parts"),
                Parameter.withDefault(SOCKET_BUFFER, size, "64KiB", "A longer send is written in two parts"));
    }

    @Override
    public List<String> faultPoints() {
        return List.of(Port.LISTEN_FAILS);
    }

    @Override
    public Model start(Sim sim, Build build, Arguments settings) {
        return TcpFabric.open(sim, TcpVersion.of(build), settings);
    }
}
