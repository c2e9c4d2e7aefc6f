package epsim.models.internal.libfabric.efa.direct;

import com.google.common.collect.ImmutableMap;
import epsim.core.Sim;
import epsim.models.Arguments;
import epsim.models.Build;
import epsim.models.Model;
import epsim.models.Parameter;
import epsim.models.Provider;
import epsim.models.internal.libfabric.efa.Efa;
import epsim.models.internal.libfabric.efa.EfaFix;
import epsim.models.internal.libfabric.efa.EfaProvider;
import epsim.models.internal.libfabric.util.UtilVersion;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The efa-direct model, as scenario files name it. */
public final class EfaDirectProvider implements Provider {
    /** The fault point at which rdma-core does not tell the provider where a queue pair's rings are. */
    static final String RING_QUERY_FAILS = "ring-query-fails";

    @Override
    public String name() {
        return "efa-direct";
    }

    @Override
    public String description() {
        return "libfabric's efa-direct fabric, which hands each operation straight to an AWS Elastic Fabric Adapter";
    }

    @Override
    public Optional<URL> catalogue() {
        return Optional.ofNullable(Provider.class.getResource("libfabric.yaml"));
    }

    @Override
    public List<Parameter> settings() {
        return DirectSettings.PARAMETERS;
    }

    @Override
    public List<String> faultPoints() {
        return List.of(EfaProvider.QP_START_FAILS, RING_QUERY_FAILS, EfaProvider.ADDRESS_HANDLE_FAILS);
    }

    @Override
    public Map<String, String> realSettings() {
        return ImmutableMap.of(
                "packet-size", "8928", "transmit-queue", "4096", "receive-queue", "8192", "reuse-qp-numbers", "true");
    }

    @Override
    public Model start(Sim sim, Build build, Arguments arguments) {
        DirectSettings settings = DirectSettings.of(arguments);
        Efa efa = new Efa(sim, EfaFix.SWITCHES.in(build), UtilVersion.of(build), settings.device());
        return new DirectFabric(efa, EfaDirectFix.SWITCHES.in(build), settings);
    }
}
