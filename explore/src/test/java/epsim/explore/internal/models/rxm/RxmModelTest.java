package epsim.explore.internal.models.rxm;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Options;
import epsim.core.internal.Runner;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Applications that use rxm's writes, injects, counters, peeks and protocols get the results that their files ask for. */
class RxmModelTest {
    private static final Providers PROVIDERS = Providers.load();
    private static final String FILES = "src/test/resources/epsim/explore/internal/models/";
    private static final int SEEDS = Runner.hasContinuations() ? 30 : 3;

    @ParameterizedTest(name = "{0} on {1}")
    @CsvSource({
        "tcp/writes, 1.17.0,",
        "tcp/writes, 2.6.0,",
        "tcp/counters, 1.14.0,",
        "tcp/counters, 2.6.0,",
        "tcp/peek, 1.17.0,",
        "tcp/peek, 2.6.0,",
        "rxm/injects, 1.14.0,",
        "rxm/injects, 2.6.0,",
        "rxm/rendezvous-write, 1.17.0,",
        "rxm/rendezvous-write, 2.6.0,",
        "rxm/segments, 2.0.0,",
        "rxm/segments, 2.6.0,",
        "rxm/early-segments, 1.18.0,",
        "rxm/undirected, 1.17.0,",
        "rxm/undirected, 2.6.0,",
        "rxm/discard-between-segments, 2.6.0, discard-segments-once"
    })
    void isClean(String name, String version, @Nullable String fix) {
        ScenarioTarget target = new ScenarioTarget(new ScenarioFinder(PROVIDERS).one(FILES + name + ".yaml"), PROVIDERS)
                .with(new Overrides(
                        Optional.of("rxm"),
                        Optional.of(version),
                        Stream.ofNullable(fix).toList(),
                        List.of(),
                        Map.of(),
                        Optional.empty(),
                        Options.defaults()));

        assertThat(Sweeps.firstHit(Workers.of(1), target, Budget.of(SEEDS), outcome -> !outcome.isClean()))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"1.17.0, false", "2.6.0, true"})
    void theCancelOfAMultiReceiveBufferSaysThatItIsReleasedOnlyInNewerReleases(String version, boolean clean) {
        Scenario scenario = new ScenarioLoader(PROVIDERS).load("app.yaml", """
            format: 1
            provider: rxm
            setup:
              - domain: dom
              - cq: {name: cq, domain: dom}
              - endpoint: {name: ep, domain: dom, cq: cq}
              - multi-receive: {name: pool, endpoint: ep, size: 4KiB}
              - cancel: pool
              - wait: pool
            """);
        ScenarioTarget target =
                new ScenarioTarget(new Recipe("app", "", scenario, Overrides.NONE.withVersion(version)), PROVIDERS);

        assertThat(target.newRunner().run(1).isClean()).isEqualTo(clean);
    }
}
