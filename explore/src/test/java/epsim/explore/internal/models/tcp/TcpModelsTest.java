package epsim.explore.internal.models.tcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.Resources;
import epsim.core.Options;
import epsim.core.Simulator;
import epsim.core.internal.Runner;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary applications get the results that their files ask for, on each generation of tcp and of rxm. */
class TcpModelsTest {
    private static final Providers PROVIDERS = Providers.load();
    private static final int SEEDS = Runner.hasContinuations() ? 60 : 5;

    static Stream<Arguments> applications() {
        return Stream.of(
                        on("tcp", "1.7.0", "short-of-memory", "writes", "listener"),
                        on("tcp", "1.17.0", "short-of-memory", "writes", "closed-region", "counters", "listener"),
                        on(
                                "tcp",
                                "2.6.0",
                                "short-of-memory",
                                "matching",
                                "subdomains",
                                "writes",
                                "closed-region",
                                "counters",
                                "listener",
                                "peek"),
                        on("rxm", "1.17.0", "short-of-memory", "matching"),
                        // Here a failed allocation can end in rxm-failed-enable-double-close.
                        on("rxm", "2.6.0", "matching", "cancel-multi-receive"))
                .flatMap(arguments -> arguments);
    }

    private static Stream<Arguments> on(String provider, String version, String... more) {
        return Stream.concat(
                        Stream.of("exchange", "cancel", "truncation", "peer-death", "auto-progress"), Stream.of(more))
                .map(name -> Arguments.of(name, provider, version));
    }

    /** Upstream's rxm has rxm-rendezvous-send-lost, and from 2.0.0 rxm-truncated-segments. */
    private static List<String> fixesOfRxm(String name, String version) {
        if (name.equals("truncation") && version.startsWith("2.")) {
            return List.of("rxm-close-drains-segments");
        }
        return name.equals("peer-death") ? List.of("close-ends-rendezvous") : List.of();
    }

    @ParameterizedTest(name = "{0} on {1} {2}")
    @MethodSource("applications")
    void isClean(String name, String provider, String version) throws IOException {
        assertClean(name, provider, version, provider.equals("rxm") ? fixesOfRxm(name, version) : List.of(), List.of());
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.12.0", "1.17.0"})
    void aFailedSendThatEndsItsConnectionIsFreedOnce(String version) throws IOException {
        assertClean("failed-send", "tcp", version, List.of(), List.of("tcp-send-error-keeps-reading"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.13.1", "1.13.2", "2.6.0"})
    void anUnacceptedRequestIsFreedOnceWithOrWithoutOurFix(String version) throws IOException {
        assertClean("unaccepted", "tcp", version, List.of(), List.of());
        assertClean("unaccepted", "tcp", version, List.of("close-frees-request"), List.of());
    }

    private void assertClean(String name, String provider, String version, List<String> with, List<String> without)
            throws IOException {
        String text = Resources.toString(Resources.getResource(getClass(), name + ".yaml"), UTF_8);
        Overrides overrides = new Overrides(
                Optional.of(provider),
                Optional.of(version),
                with,
                without,
                Map.of(),
                Optional.empty(),
                Options.defaults());
        ScenarioTarget target = new ScenarioTarget(
                new Recipe(name, "", new ScenarioLoader(PROVIDERS).load(name, text), overrides), PROVIDERS);
        Simulator simulator = new Simulator(target.program(), target.options());

        for (int seed = 1; seed <= SEEDS; seed++) {
            assertThat(simulator.run(seed)).as("seed %d", seed).matches(outcome -> outcome.isClean());
        }
    }
}
