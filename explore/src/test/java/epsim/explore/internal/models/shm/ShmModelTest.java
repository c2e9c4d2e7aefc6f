package epsim.explore.internal.models.shm;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import epsim.core.Options;
import epsim.core.internal.Runner;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SeedLoop;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.recipe.Overrides;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ordinary applications get the results that their files ask for, in each shape of shm and with each of its protocols. */
class ShmModelTest {
    private static final Providers PROVIDERS = Providers.load();
    private static final Path FILES = Path.of("src/test/resources/epsim/explore/internal/models");
    private static final int SEEDS = Runner.hasContinuations() ? 12 : 1;

    static Stream<Arguments> applications() {
        return Lists.cartesianProduct(
                        List.of("shm/sends", "shm/receives", "shm/target", "shm/short-receive", "tcp/peek"),
                        List.of("1.19.0", "2.2.0", "2.5.1", "2.6.0"))
                .stream()
                .map(pair -> Arguments.of(pair.toArray()));
    }

    @ParameterizedTest(name = "{0} on {1}")
    @MethodSource("applications")
    void isCleanWithLongQueuesOrShortAndWithCmaOrSegments(String name, String version) {
        assertThat(firstFailure(name, version, Map.of())).isEmpty();
        assertThat(firstFailure(name, version, Map.of("disable-cma", "true"))).isEmpty();
        assertThat(firstFailure(name, version, Map.of("queue-size", "2"))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.22.0", "2.1.0", "2.6.0"})
    void unmappingARegionThatNothingUsesIsSilent(String version) {
        assertThat(firstFailure("shm/reinsertion", version, Map.of())).isEmpty();
    }

    @Test
    void closeUnlinksAClaimedMessageBlindlyOnlyIfItsSourceWasUnknownAtTheClaim() {
        assertThat(firstFailure("shm/claim-then-insert", "2.6.0", Map.of())).isPresent();
        assertThat(firstFailure("shm/insert-then-claim", "2.6.0", Map.of())).isEmpty();
    }

    private static Optional<SeedLoop.Hit> firstFailure(String name, String version, Map<String, String> settings) {
        Overrides overrides = new Overrides(
                Optional.of("shm"),
                Optional.of(version),
                List.of(),
                List.of(),
                settings,
                Optional.empty(),
                Options.defaults());
        ScenarioTarget target = new ScenarioTarget(
                new ScenarioFinder(PROVIDERS).one(FILES.resolve(name + ".yaml").toString()), PROVIDERS);
        return Sweeps.firstHit(Workers.of(1), target.with(overrides), Budget.of(SEEDS), outcome -> !outcome.isClean());
    }
}
