package epsim.models.internal.libfabric.rxm;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import epsim.core.Sim;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Model;
import epsim.models.OwnStep;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.internal.libfabric.tcp.TcpProvider;
import epsim.models.internal.libfabric.tcp.common.TcpVersion;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The {@code rxm} provider: {@code tcp;ofi_rxm}. It is the only class of rxm that knows which core it runs on. */
public final class RxmProvider implements Provider {
    private static final int MOST_SEGMENTS = 8;

    private final TcpProvider core = new TcpProvider();

    @Override
    public String name() {
        return "rxm";
    }

    @Override
    public String description() {
        return "libfabric's rxm provider over tcp: RDM endpoints that connect on demand";
    }

    @Override
    public Optional<URL> catalogue() {
        return Optional.ofNullable(Provider.class.getResource("libfabric.yaml"));
    }

    @Override
    public List<Parameter> settings() {
        return ImmutableList.<Parameter>builder()
                .addAll(core.settings())
                .addAll(RxmSettings.PARAMETERS)
                .build();
    }

    @Override
    public List<OwnStep> steps() {
        return List.of(new OwnStep(
                "multi-receive-option",
                "fi_getopt or fi_setopt of FI_OPT_MIN_MULTI_RECV",
                List.of(
                        Parameter.required(RxmFabric.ENDPOINT, new Parameter.Uses("endpoint"), "An endpoint"),
                        Parameter.withDefault(
                                RxmFabric.SET, new Parameter.Flag(), "false", "Whether it sets the option"))));
    }

    @Override
    public List<String> faultPoints() {
        return core.faultPoints();
    }

    @Override
    public Map<String, String> realSettings() {
        return ImmutableMap.<String, String>builder()
                .putAll(core.realSettings())
                .put(RxmSettings.RECEIVE_BUFFERS, "4096")
                .buildOrThrow();
    }

    @Override
    public Model start(Sim sim, Build build, Arguments settings) {
        TcpVersion tcp = TcpVersion.of(build);
        // tcpx's dynamic receive buffers rule out segmented sends.
        long sarLimit = (long) RxmBuffer.EAGER_BYTES * (tcp.xnet() ? MOST_SEGMENTS : 1);
        RxmVersion version = new RxmVersion(RxmFix.SWITCHES.in(build), tcp.util(), sarLimit);
        return new RxmFabric(sim, version, core.start(sim, build, settings), RxmSettings.of(settings));
    }
}
