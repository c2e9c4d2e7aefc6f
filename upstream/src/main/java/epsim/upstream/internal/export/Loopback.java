package epsim.upstream.internal.export;

import com.google.common.collect.ImmutableMap;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.Arguments;
import epsim.scenarios.internal.interpreter.actions.ParsedArguments;
import epsim.scenarios.internal.language.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sockets on 127.0.0.1. */
record Loopback(Scenario scenario, Arguments settings) implements Network {
    /** The settings of rxm that the program applies. */
    private static final String DIRECTED_RECEIVE = "directed-receive";

    private static final String RENDEZVOUS_WRITE = "rendezvous-write";

    /** What libfabric calls the modelled providers that work over loopback. */
    private static final Map<String, String> PROVIDERS = ImmutableMap.of("tcp", "tcp", "rxm", "tcp;ofi_rxm");

    /** It stands in for a provider that needs hardware, because it has RDM endpoints in every release. */
    private static final String STAND_IN = "tcp;ofi_rxm";

    Loopback(ScenarioTarget target) {
        this(
                target.resolved(),
                new ParsedArguments(
                        target.provider().settings(),
                        target.resolved().settings(),
                        target.resolved().origin()));
    }

    @Override
    public String provider() {
        return PROVIDERS.getOrDefault(scenario.provider(), STAND_IN);
    }

    @Override
    public List<String> fields() {
        List<String> fields = new ArrayList<>();
        if (settings.has(DIRECTED_RECEIVE) && !settings.flag(DIRECTED_RECEIVE)) {
            fields.add(".undirected = true,");
        }
        if (settings.has(RENDEZVOUS_WRITE) && settings.flag(RENDEZVOUS_WRITE)) {
            fields.add(".rendezvous_write = true,");
        }
        return fields;
    }

    @Override
    public Optional<String> injector(String fault) {
        return Optional.empty();
    }

    /** The kernel tells the other end of every socket that is closed. */
    @Override
    public boolean isSteerable(String fault) {
        return !fault.equals("request-lost");
    }

    @Override
    public List<String> limits() {
        List<String> limits = new ArrayList<>();
        if (!PROVIDERS.containsKey(scenario.provider())) {
            limits.add(scenario.provider() + " does not work over loopback, so the calls go to " + STAND_IN + ".");
        }
        List<String> ignored = scenario.settings().keySet().stream()
                .filter(name -> !name.equals(DIRECTED_RECEIVE) && !name.equals(RENDEZVOUS_WRITE))
                .toList();
        if (!ignored.isEmpty()) {
            limits.add(
                    "The library runs with its own settings, not with the model's " + String.join(", ", ignored) + ".");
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
        return CSources.steering("held_peers.c", "wire_loopback.c");
    }

    @Override
    public String runtime() {
        return CSources.runtime("loopback.c");
    }
}
