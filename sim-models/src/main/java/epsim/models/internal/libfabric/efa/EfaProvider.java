package epsim.models.internal.libfabric.efa;

import com.google.common.collect.ImmutableMap;
import epsim.core.Sim;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Model;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.internal.libfabric.util.UtilVersion;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The EFA RDM model, as scenario files name it. */
public final class EfaProvider implements Provider {
    /** The fault point at which {@code ibv_modify_qp} refuses to start a queue pair. */
    public static final String QP_START_FAILS = "qp-start-fails";

    /** The fault point at which {@code ibv_create_ah} refuses an address, such as one in another zone. */
    public static final String ADDRESS_HANDLE_FAILS = "address-handle-fails";

    @Override
    public String name() {
        return "efa";
    }

    @Override
    public String description() {
        return "libfabric's provider for AWS Elastic Fabric Adapter, with RDM endpoints";
    }

    @Override
    public Optional<URL> catalogue() {
        return Optional.ofNullable(Provider.class.getResource("libfabric.yaml"));
    }

    @Override
    public List<Parameter> settings() {
        return EfaSettings.PARAMETERS;
    }

    @Override
    public List<String> faultPoints() {
        return List.of(QP_START_FAILS, ADDRESS_HANDLE_FAILS);
    }

    @Override
    public Map<String, String> realSettings() {
        return ImmutableMap.of(
                "packet-size",
                "about 8.7KiB",
                "window",
                "32",
                "transmit-queue",
                "4096",
                "receive-queue",
                "8192",
                "reorder-replies",
                "true",
                "reuse-qp-numbers",
                "true");
    }

    @Override
    public Model start(Sim sim, Build build, Arguments settings) {
        return new RdmFabric(new Efa(sim, EfaFix.SWITCHES.in(build), UtilVersion.of(build), EfaSettings.of(settings)));
    }
}
