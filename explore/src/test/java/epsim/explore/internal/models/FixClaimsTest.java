package epsim.explore.internal.models;

import static epsim.explore.internal.models.Targets.PROVIDERS;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import epsim.core.Finding;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.internal.Runner;
import epsim.explore.internal.models.efa.EfaModelTest;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SeedLoop;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Fix;
import epsim.scenarios.internal.bundled.Bundled;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.language.Allowance;
import epsim.scenarios.internal.language.Expectation;
import epsim.scenarios.internal.recipe.Overrides;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each {@code unless-fixed} claims that a fix ends a failure. The runs with the fix include the seeds that fail without
 * it, so a fix that changes nothing cannot pass.
 */
class FixClaimsTest {
    /** The scenarios of fixes that no bundled one names. */
    private static final Path UNBUNDLED = Path.of("src/test/resources/epsim/explore/internal/models/fixes");

    private static final Workers WORKERS = Workers.of(Runtime.getRuntime().availableProcessors());
    private static final boolean FAST = Runner.hasContinuations();
    private static final long SLOW_SEARCH = 60;
    private static final long FURTHER_SEEDS = FAST ? 150 : 10;

    static List<String> claimants() throws IOException {
        try (Stream<Path> files = Files.list(UNBUNDLED)) {
            return Stream.concat(
                            Bundled.names().stream(), files.map(Path::toString).sorted())
                    .filter(name -> !claims(target(name)).isEmpty())
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("claimants")
    void theSeedsThatFailWithoutTheFixesAreCleanWithThem(String name) {
        ScenarioTarget target = target(name);
        long search = FAST ? target.seeds() : Math.min(target.seeds(), SLOW_SEARCH);
        List<Fix> claimed = fixes(target).toList();
        long lastFailing = 0;
        for (Expectation claim : claims(target)) {
            Optional<SeedLoop.Hit> failing = Sweeps.firstHit(WORKERS, target, Budget.of(search), claim::isShownBy);
            assumeTrue(failing.isPresent() || search == target.seeds(), "its whole budget needs continuations");
            assertThat(failing).as("%s without its fix", claim).isPresent();
            lastFailing = Math.max(lastFailing, failing.get().seed());

            // Otherwise another entry's fix might be the one that does the work.
            if (!target.missingFixes(claim).containsAll(claimed)) {
                assertNever(
                        claim::isShownBy,
                        target,
                        target.missingFixes(claim),
                        failing.get().seed());
            }
        }

        List<Fix> all =
                Stream.concat(claimed.stream(), fixesOfAllowedFailures(target)).toList();
        boolean allAreClaims = claims(target).equals(target.expectedFailures());
        assertNever(
                outcome -> allAreClaims
                        ? !outcome.isClean()
                        : claims(target).stream().anyMatch(claim -> claim.isShownBy(outcome)),
                target,
                all,
                lastFailing + FURTHER_SEEDS);
    }

    @Test
    void everyFixOfEveryProviderHasSuchAClaim() throws IOException {
        Set<String> claimed = Stream.concat(
                        claimants().stream()
                                .flatMap(name -> fixes(target(name)))
                                .map(Fix::id),
                        EfaModelTest.claimedFixes())
                .collect(toSet());

        assertThat(PROVIDERS.all().stream()
                        .flatMap(provider -> PROVIDERS.catalogue(provider).fixes().stream())
                        .filter(fix -> fix.kind() != Fix.Kind.CHANGE)
                        .map(Fix::id))
                .isNotEmpty()
                .isSubsetOf(claimed);
    }

    @Test
    void everyOpenBugNamesTheFixThatEndsIt() {
        assertThat(Bundled.names().stream().map(FixClaimsTest::target))
                .filteredOn(target -> target.resolved().status().isPresent())
                .isNotEmpty()
                .allSatisfy(target -> assertThat(claims(target))
                        .as(target.subject().name())
                        .isNotEmpty()
                        .isEqualTo(target.expectedFailures()));
    }

    private static void assertNever(Predicate<Outcome> wrong, ScenarioTarget target, List<Fix> fixes, long seeds) {
        Target fixed = Target.of(target.subject().name(), target.programWith(fixes), target.options());
        assertThat(Sweeps.firstHit(WORKERS, fixed, Budget.of(seeds), wrong))
                .as("with %s", fixes.stream().map(Fix::id).toList())
                .isEmpty();
    }

    private static List<Expectation.Failure> claims(ScenarioTarget target) {
        return target.expectedFailures().stream()
                .filter(entry -> !entry.unlessFixed().isEmpty())
                .toList();
    }

    private static Stream<Fix> fixes(ScenarioTarget target) {
        return claims(target).stream()
                .flatMap(claim -> target.missingFixes(claim).stream())
                .distinct();
    }

    private static Stream<Fix> fixesOfAllowedFailures(ScenarioTarget target) {
        return target.resolved().allow().stream()
                .flatMap(entry -> entry instanceof Allowance.Described allowed
                        ? target.missingFixes(allowed.failure()).stream()
                        : Stream.empty());
    }

    private static ScenarioTarget target(String name) {
        ScenarioTarget target = new ScenarioTarget(new ScenarioFinder(PROVIDERS).one(name), PROVIDERS);
        boolean races = target.expectedFailures().stream().anyMatch(entry -> entry.kind() == Finding.Kind.DATA_RACE);
        return target.with(Overrides.of(Options.defaults().withRaces(races)));
    }
}
