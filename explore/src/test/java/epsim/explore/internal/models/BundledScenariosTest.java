package epsim.explore.internal.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import epsim.core.internal.Runner;
import epsim.explore.internal.causes.Explainer;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.text.TextReport;
import epsim.scenarios.internal.bundled.Bundled;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.language.Expectation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every bundled scenario does what its file says. Platform threads are a hundred times slower, so there the sweeps are
 * shorter, and a search that the shorter budget ends is skipped and never passed.
 */
class BundledScenariosTest {
    private static final Providers PROVIDERS = Providers.load();
    private static final Workers WORKERS = Workers.of(Runtime.getRuntime().availableProcessors());
    private static final boolean FAST = Runner.hasContinuations();
    private static final long JUDGED_SWEEP = FAST ? 80 : 20;
    private static final long SLOW_SEARCH = 60;

    static List<String> names() {
        return Bundled.names();
    }

    @Test
    void theyAreFoundWithoutAnIndex() {
        assertThat(names())
                .contains("efa-close-many-endpoints", "psm3-tagged-peek-close")
                .isSorted();
    }

    @Test
    void theManualListsEveryOpenBug() throws IOException {
        List<String> open = names().stream()
                .filter(name -> target(name).resolved().status().isPresent())
                .map(name -> "`" + name + "`")
                .toList();

        assertThat(open).isNotEmpty();
        assertThat(Files.readString(Path.of("../docs/open-bugs.md"))).contains(open);
    }

    @ParameterizedTest
    @MethodSource("names")
    void showsEachExpectationWithinItsSeeds(String name) {
        ScenarioTarget target = target(name);
        long seeds = FAST ? target.seeds() : Math.min(target.seeds(), SLOW_SEARCH);
        Set<Expectation> unseen = ConcurrentHashMap.newKeySet();
        unseen.addAll(target.expectations());

        Sweeps.firstHit(WORKERS, target, Budget.of(seeds), outcome -> {
            unseen.removeIf(entry -> entry.isShownBy(outcome));
            return unseen.isEmpty();
        });

        assumeTrue(unseen.isEmpty() || seeds == target.seeds(), "its whole budget needs continuations");
        assertThat(unseen).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("names")
    @Tag("deep")
    void showsNothingUnexpected(String name) {
        ScenarioTarget target = target(name);
        // As a shard, the sweep is judged by cause, although it may be too short for an entry's own finding.
        Budget start = new Budget(
                Budget.DEFAULT_FIRST_SEED,
                Math.min(target.seeds(), JUDGED_SWEEP),
                Optional.empty(),
                Optional.of(new Search.Shard(1, 1)));
        assumeTrue(FAST || target.expectations().isEmpty(), "trying fixes needs continuations");

        ScenarioResult result = new Explainer(WORKERS, Archive.none()).sweep(target, start);

        assertThat(result.passed()).as(() -> TextReport.of(result)).isTrue();
    }

    private static ScenarioTarget target(String name) {
        return new ScenarioTarget(new ScenarioFinder(PROVIDERS).bundled(name).orElseThrow(), PROVIDERS);
    }
}
