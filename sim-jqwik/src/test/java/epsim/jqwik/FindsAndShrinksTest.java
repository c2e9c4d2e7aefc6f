package epsim.jqwik;

import static epsim.jqwik.SimAssertions.assertClean;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.internal.trace.Replay;
import epsim.explore.internal.saved.SavedFailure;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SeedLoop;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Predicate;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.PerProperty;

/** With a fix off, some legal application fails, and comes back small. Each property ends at its first failure. */
@Sweep
class FindsAndShrinksTest extends SavesInTarget {
    private static final Providers PROVIDERS = Providers.load();

    @Provide
    Arbitrary<Execution> withoutReleaseUnlinksOpe() {
        return Applications.of("efa")
                .withVersion("2.2.0")
                .withoutFix("release-unlinks-ope")
                .executions();
    }

    @Provide
    Arbitrary<Execution> withoutDispatchFix() {
        return Applications.of("ucp").withoutFix("uct-pending-dispatch-spin").executions();
    }

    @Provide
    Arbitrary<Execution> withoutCqInitFix() {
        return Applications.of("tcp")
                .withVersion("1.12.0")
                .withoutFix("util-cq-init-double-free")
                .executions();
    }

    @Provide
    Arbitrary<Execution> withoutQpTableAfterDestroy() {
        return Applications.of("efa")
                .withVersion("2.2.0")
                .withoutFix("qp-table-after-destroy")
                .executions();
    }

    @Property(tries = 50_000)
    @PerProperty(SmallUseAfterFree.class)
    void aUseAfterFree(@ForAll("withoutReleaseUnlinksOpe") Execution execution) {
        assertNo(Finding.Kind.USE_AFTER_FREE, "efa_domain_progress_rdm_peers_and_queues", execution);
    }

    @Property(tries = 50_000)
    @PerProperty(SmallSpin.class)
    void aSpin(@ForAll("withoutDispatchFix") Execution execution) {
        assertNo(Finding.Kind.SPIN, "uct_tcp_ep_pending_queue_dispatch", execution);
    }

    @Property(tries = 100_000)
    @PerProperty(SmallDoubleFree.class)
    void aDoubleFree(@ForAll("withoutCqInitFix") Execution execution) {
        assertNo(Finding.Kind.DOUBLE_FREE, "util_comp_cirq_free", execution);
    }

    /** Some seeds need thousands of tries, and this one about a hundred. */
    @Property(tries = 50_000, seed = "2")
    @PerProperty(NeedsASwitchInsideClose.class)
    void aRaceBetweenCloseAndPoll(@ForAll("withoutQpTableAfterDestroy") Execution execution) {
        // A failed enable empties a slot of the same table, and needs no race.
        if (!execution.outcome().isClean()
                && !execution.scenario().orElseThrow().contains("qp-start-fails")) {
            assertNo(Finding.Kind.NULL_DEREFERENCE, "efa_rdm_cq_poll_ibv_cq", execution);
        }
    }

    /** These builds have other bugs too, which would end the property first. */
    private static void assertNo(Finding.Kind kind, String function, Execution execution) {
        if (execution.outcome().findings().stream()
                .anyMatch(
                        it -> it.kind() == kind && it.stack().get(0).function().equals(function))) {
            assertClean(execution);
        }
    }

    private static Scenario scenarioOf(Execution execution) {
        return new ScenarioLoader(PROVIDERS).load("shrunk", execution.scenario().orElseThrow());
    }

    private static long endpoints(Scenario scenario) {
        return Steps.of(scenario).stream()
                .filter(step -> step.kind() == StepKind.OPEN_ENDPOINT)
                .count();
    }

    private static int sends(Scenario scenario) {
        return Steps.of(scenario).stream()
                .mapToInt(
                        step -> step.has(Keys.ENDPOINT) ? step.find(Keys.COUNT).orElse(0) : 0)
                .sum();
    }

    private static Optional<SeedLoop.Hit> firstFailure(
            Scenario scenario, Options options, long seeds, Predicate<Outcome> fails) {
        ScenarioTarget target =
                new ScenarioTarget(new Recipe("shrunk", "", scenario, Overrides.of(options)), PROVIDERS);
        return Sweeps.firstHit(Workers.of(1), target, Budget.of(seeds), fails);
    }

    static final class SmallUseAfterFree extends Falsified<Execution> {
        SmallUseAfterFree() {
            super(Execution.class);
        }

        @Override
        void check(Execution shrunk, String message) {
            assertThat(endpoints(scenarioOf(shrunk))).isLessThanOrEqualTo(2);
            assertThat(sends(scenarioOf(shrunk))).isLessThanOrEqualTo(3);
            assertThat(shrunk.story().lines()).hasSizeLessThanOrEqualTo(40);
            assertThat(message).contains(shrunk.scenario().orElseThrow(), shrunk.story(), "Replay: epsim replay ");

            SavedFailure saved = SavedFailure.read(Path.of(message.replaceAll("(?s).*epsim replay |'", "")), PROVIDERS);
            Replay replay = new ScenarioTarget(saved.recipe().orElseThrow(), PROVIDERS)
                    .newRunner()
                    .replay(saved.schedule());
            assertThat(replay)
                    .isInstanceOfSatisfying(
                            Replay.Followed.class,
                            // Only the saved scenario's steps have lines.
                            followed -> assertThat(followed.trace().outcome())
                                    .usingRecursiveComparison()
                                    .ignoringFieldsMatchingRegexes(".*\\.step")
                                    .isEqualTo(shrunk.outcome()));
        }
    }

    static final class SmallSpin extends Falsified<Execution> {
        SmallSpin() {
            super(Execution.class);
        }

        @Override
        void check(Execution shrunk, String message) {
            assertThat(message).startsWith("spin: ").contains("Removed by uct-pending-dispatch-spin");
            assertThat(Steps.of(scenarioOf(shrunk))).hasSizeLessThanOrEqualTo(13);
        }
    }

    static final class SmallDoubleFree extends Falsified<Execution> {
        SmallDoubleFree() {
            super(Execution.class);
        }

        @Override
        void check(Execution shrunk, String message) {
            assertThat(Steps.of(scenarioOf(shrunk)))
                    .extracting(Step::kind)
                    .containsExactly(StepKind.OPEN_DOMAIN, StepKind.OPEN_CQ);
            assertThat(message).contains("Removed by util-cq-init-double-free");
        }
    }

    static final class NeedsASwitchInsideClose extends Falsified<Execution> {
        NeedsASwitchInsideClose() {
            super(Execution.class);
        }

        @Override
        void check(Execution shrunk, String message) {
            assertThat(shrunk.story())
                    .containsPattern(
                            "(?s)fi_close\\(ep\\d\\).*forced switch in efa_\\w+: (poller|worker|peer)\\d runs");
            Scenario scenario = scenarioOf(shrunk);
            long seeds = scenario.seeds().orElseThrow();
            // The application may meet the build's other bugs too, and some of those need no switch.
            Predicate<Outcome> sameRace = outcome -> outcome.findings().stream()
                    .anyMatch(it -> it.signature()
                            .equals(shrunk.outcome().findings().get(0).signature()));
            assertThat(firstFailure(scenario, Options.defaults(), seeds, sameRace))
                    .isPresent();
            assertThat(firstFailure(
                            scenario, Options.defaults().withSwitching(Options.Switching.CALLS), seeds, sameRace))
                    .isEmpty();
        }
    }
}
