package epsim.explore.internal.models.efa;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Options;
import epsim.core.internal.Runner;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.recipe.Overrides;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ordinary applications get the results that their files ask for, on each way of posting and polling. */
class EfaDirectModelTest {
    private static final Providers PROVIDERS = Providers.load();
    private static final String FILES = "src/test/resources/epsim/explore/internal/models/efa-direct/";
    private static final int SEEDS = Runner.hasContinuations() ? 30 : 3;

    @ParameterizedTest(name = "{0} on {1}, direct data path {2}")
    @CsvSource({
        "every-call, 2.1.0, true",
        "every-call, 2.3.0, true",
        "every-call, 2.6.0, true",
        "every-call, 2.6.0, false",
        "every-call, main, true",
        "errors, 2.2.0, true",
        "errors, 2.6.0, true",
        "errors, 2.6.0, false",
        "blocking, 2.3.0, true",
        "blocking, 2.6.0, true",
        "blocking, 2.6.0, false",
        "two-readers, 2.1.0, true",
        "two-readers, 2.6.0, true",
        "two-readers, 2.6.0, false"
    })
    void isClean(String name, String version, String directDataPath) {
        ScenarioTarget target = new ScenarioTarget(new ScenarioFinder(PROVIDERS).one(FILES + name + ".yaml"), PROVIDERS)
                .with(new Overrides(
                        Optional.empty(),
                        Optional.of(version),
                        List.of(),
                        List.of(),
                        Map.of("direct-data-path", directDataPath),
                        Optional.empty(),
                        Options.defaults()));

        assertThat(Sweeps.firstHit(Workers.of(1), target, Budget.of(SEEDS), outcome -> !outcome.isClean()))
                .isEmpty();
    }
}
