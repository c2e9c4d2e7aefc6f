package epsim.upstream.internal.export;

import com.google.common.collect.ImmutableMap;
import epsim.scenarios.internal.language.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sockets on 127.0.0.1. */
record Loopback(Scenario scenario) implements Network {
    /** What libfabric calls the modelled providers that work over loopback. */
    private static final Map<String, String> PROVIDERS = ImmutableMap.of("tcp", "tcp", "rxm", "tcp;ofi_rxm");

    /** It stands in for a provider that needs hardware, because it has RDM endpoints in every release. */
    private static final String STAND_IN = "tcp;ofi_rxm";

    @Override
    public String provider() {
        return PROVIDERS.getOrDefault(scenario.provider(), STAND_IN);
    }

    @Override
    public List<String> fields() {
        return List.of();
    }

    @Override
    public Optional<String> injector(String fault) {
        return Optional.empty();
    }

    @Override
    public List<String> limits() {
        List<String> limits = new ArrayList<>();
        if (!PROVIDERS.containsKey(scenario.provider())) {
            limits.add(scenario.provider() + " does not work over loopback, so the calls go to " + STAND_IN + ".");
        }
        if (!scenario.settings().isEmpty()) {
            limits.add("The library runs with its own settings, not with the model's "
                    + String.join(", ", scenario.settings().keySet()) + ".");
        }
        return limits;
    }

    @Override
    public List<String> buildCommands() {
        return List.of("cc -g -pthread reproducer.c -lfabric -o reproducer");
    }

    @Override
    public String traffic() {
        return "All traffic stays on 127.0.0.1.";
    }

    @Override
    public String declarations() {
        return CSources.steps();
    }

    @Override
    public String steering() {
        return CSources.steering("wire_loopback.c");
    }

    @Override
    public String runtime() {
        return CSources.runtime("loopback.c");
    }
}
