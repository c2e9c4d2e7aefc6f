package epsim.upstream.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.Resources;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.fabric.Fabric.Feature;
import epsim.scenarios.internal.interpreter.Interpreter;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.check.Checker;
import epsim.scenarios.internal.language.check.Symbols;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One scenario as a C program: a heading, the declarations of the steps, the scenario, and the fixed runtime. */
public final class Export {
    /** What libfabric calls the modelled providers that work over loopback. */
    private static final Map<String, String> ON_LOOPBACK = ImmutableMap.of("tcp", "tcp", "rxm", "tcp;ofi_rxm");

    /** It stands in for a provider that needs hardware, because it has RDM endpoints in every release. */
    private static final String STAND_IN = "tcp;ofi_rxm";

    /** Each part uses only those before it. */
    private static final List<String> RUNTIME = List.of(
            "basics.c",
            "loopback.c",
            "peer_process.c",
            "peers.c",
            "objects.c",
            "connections.c",
            "operations.c",
            "waiting.c",
            "rounds.c");

    private final ScenarioTarget target;
    private final Scenario scenario;
    private final Symbols symbols;
    private final DomainTypes domains;

    /** Throws {@link ScenarioException} at the first thing that no C program on libfabric can do. */
    public Export(ScenarioTarget target) {
        this.target = target;
        scenario = target.resolved();
        Set<Feature> features = Interpreter.features(target.provider(), target.build());
        requireLibfabric(features);
        symbols = Checker.check(scenario, target.provider());
        domains = new DomainTypes(scenario, features.contains(Feature.RDM_ENDPOINTS));
    }

    /** The whole source file. */
    public String program() {
        return String.join("\n", heading(), declarations(), application(""), """
                int main(int argc, char **argv)
                {
                \treturn play(&scenario, argc, argv);
                }
                """, runtime());
    }

    /** How the program differs from the scenario, a sentence each. */
    public List<String> limits() {
        List<String> limits = new ArrayList<>();
        if (!ON_LOOPBACK.containsKey(scenario.provider())) {
            limits.add(scenario.provider() + " does not work over loopback, so the calls go to " + STAND_IN + ".");
        }
        Stream.of(Steps.of(scenario), scenario.faults())
                .flatMap(Steps::faultPoints)
                .distinct()
                .forEach(fault -> limits.add("The fault " + fault + " cannot be injected."));
        if (!scenario.settings().isEmpty()) {
            limits.add("The library runs with its own settings, not with the model's "
                    + String.join(", ", scenario.settings().keySet()) + ".");
        }
        return limits;
    }

    /** The scenario's own part. Each name that it defines starts with {@code prefix}, so several fit in one file. */
    String application(String prefix) {
        return new Functions(scenario, symbols, domains, prefix)
                .write(ON_LOOPBACK.getOrDefault(scenario.provider(), STAND_IN));
    }

    static String declarations() {
        return resource("steps.h");
    }

    static String runtime() {
        return RUNTIME.stream().map(Export::resource).collect(Collectors.joining("\n"));
    }

    private void requireLibfabric(Set<Feature> features) {
        Origin origin = scenario.origin();
        if (features.isEmpty()) {
            throw origin.error(
                    scenario.provider(),
                    "only libfabric's calls can be exported, and the " + scenario.provider()
                            + " model does not offer them.");
        }
        for (Step step : Steps.of(scenario)) {
            if (step.isOwn()) {
                throw origin.error(
                        step,
                        "'" + step.keyword() + "' is a step of the " + scenario.provider()
                                + " model, and no libfabric call. Remove it to export the rest.");
            }
        }
    }

    private String heading() {
        String title = scenario.title().isEmpty() ? target.recipe().name() : scenario.title();
        return CText.comment(Stream.of(
                        Stream.of(title, ""),
                        """
                        Written by 'epsim export' from a scenario for %s %s. It needs Linux and libfabric's headers:

                            cc -g -pthread THIS_FILE.c -lfabric -o reproducer
                            ./reproducer [ROUNDS [SECONDS]]

                        It plays the scenario ROUNDS times (once), each time in a new process that is killed after SECONDS (30),
                        prints each call's result, and stops at the first round that fails. Peers are processes that it forks,
                        and all traffic stays on 127.0.0.1. Exit status: 0 every round passed; 1 a crash, a timeout or an
                        unexpected result; 2 it could not run.
                        """.formatted(scenario.provider(), target.subject().revision())
                                .lines(),
                        limits().stream().flatMap(limit -> Stream.of("", limit)))
                .flatMap(lines -> lines)
                .toList());
    }

    private static String resource(String name) {
        try {
            return Resources.toString(Resources.getResource(Export.class, name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
