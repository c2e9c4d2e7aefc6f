package epsim.explore.internal.generate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import epsim.core.Finding;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.internal.Runner;
import epsim.explore.internal.generate.choices.RecordedChoices;
import epsim.explore.internal.generate.fabric.FabricGenerator;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.formats.internal.files.BadInputException;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Verb;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import epsim.scenarios.internal.recipe.Overrides;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class GeneratorsTest {
    private static final Providers PROVIDERS = Providers.load();
    private static final Applications EFA = withAllFixes("efa");
    private static final Applications TCP = withAllFixes("tcp");

    /** The models' own hangs are mended here, so suspect the application first. */
    @Property(tries = 100, seed = "1")
    void noApplicationBreaksARuleOrWaitsInVain(@ForAll long seed) {
        for (Applications applications : List.of(EFA, TCP)) {
            assertLegal(
                    applications,
                    applications.generate(RecordedChoices.random(seed)).application());
        }
    }

    @Property(tries = 60, seed = "1")
    void anyEditOfTheChoicesGivesALegalApplication(@ForAll @Size(max = 200) List<@IntRange(max = 99) Integer> choices) {
        assertLegal(TCP, TCP.generate(RecordedChoices.playing(choices)).application());
    }

    @Test
    void mostVariationsAreOtherApplicationsAndAllAreLegal() {
        Lineage parent = Lineage.root(3).variation(1);
        List<Scenario> variations = IntStream.rangeClosed(1, 30)
                .mapToObj(which -> parent.variation(which).generate(EFA).application())
                .toList();

        assertThat(Set.copyOf(variations)).hasSizeGreaterThan(10);
        assertThat(variations).contains(parent.generate(EFA).application());
        variations.forEach(application -> assertLegal(EFA, application));
    }

    @Property(tries = 50, seed = "1")
    void anApplicationComesBackFromItsChoicesAndFromItsFile(@ForAll long seed) {
        Generated generated = TCP.generate(RecordedChoices.random(seed));
        assertThat(TCP.generate(RecordedChoices.playing(generated.choices()))).isEqualTo(generated);
        assertThat(new ScenarioLoader(PROVIDERS).load("generated", ScenarioWriter.write(generated.application())))
                .isEqualTo(generated.application());
    }

    @Property(tries = 50, seed = "1")
    void aPredictableApplicationHasOneThreadNoFaultAndNoBarePoll(@ForAll long seed) {
        ScenarioTarget blank = TCP.blank();
        Applications predictable =
                new Applications(blank, FabricGenerator.predictable(blank.provider(), blank.build()));
        Scenario application =
                predictable.generate(RecordedChoices.random(seed)).application();
        assertThat(application.threads()).isEmpty();
        assertThat(application.faults()).isEmpty();
        assertThat(Steps.of(application))
                .noneMatch(step -> step.kind() == StepKind.POLL && !step.has(Keys.REMOTE_WRITES));
        assertLegal(predictable, application);
    }

    @Test
    void everyStepIsGeneratedUnlessThereIsAReasonNotTo() {
        Map<StepKind, String> neverGenerated = Map.of(
                StepKind.OWN, "A provider's own steps have a generator of their own, or none.",
                StepKind.NEW_MUTEX,
                        "Threads share objects only as far as the threading level allows, so they need no lock.",
                StepKind.LOCK, "There is no mutex to hold.",
                StepKind.IF_ERROR, "What follows is legal whether or not there was an error.",
                StepKind.ONE_OF, "The generator makes the choice itself, so that shrinking can edit it.",
                StepKind.MAYBE, "The generator makes the choice itself, so that shrinking can edit it.");
        List<Step> steps = LongStream.range(0, 300)
                .mapToObj(seed -> TCP.generate(RecordedChoices.random(seed)).application())
                .flatMap(application -> Stream.concat(Steps.of(application).stream(), application.faults().stream()))
                .toList();
        Set<StepKind> missing = EnumSet.allOf(StepKind.class);
        steps.forEach(step -> missing.remove(step.kind()));
        assertThat(missing).containsExactlyInAnyOrderElementsOf(neverGenerated.keySet());
        assertThat(steps.stream()
                        .filter(step -> step.kind().keys().contains(Keys.BUFFER))
                        .map(Verb::of))
                .contains(Verb.values());
    }

    @Test
    void anAddressMayBeRemovedOnlyAfterItsSendsWereAwaited() {
        String start = """
            format: 1
            provider: efa
            peers: [peer]
            setup:
              - domain: dom
              - cq: {name: cq, domain: dom}
              - endpoint: {name: ep, domain: dom, cq: cq}
              - send: {endpoint: ep, to: peer, name: op}
            """;
        String removal = "  - remove-address: {av: ep, peer: peer}\n";
        ScenarioLoader loader = new ScenarioLoader(PROVIDERS);
        assertThat(EFA.generator().keepsUnwatchedRules(loader.load("a", start + "  - wait: op\n" + removal)))
                .isTrue();
        assertThat(EFA.generator().keepsUnwatchedRules(loader.load("b", start + removal)))
                .isFalse();
    }

    @Test
    void aCounterMayBeAwaitedOnlyForWhatItCounts() {
        String application = """
            format: 1
            provider: efa
            peers: [peer]
            setup:
              - domain: dom
              - cq: {name: cq, domain: dom}
              - counter: {name: done, domain: dom}
              - endpoint: {name: ep, domain: dom, cq: cq, JOB: done}
              - write: {endpoint: ep, to: peer, count: 2}
              - counter-wait: {counter: done, value: 2}
            """;
        ScenarioLoader loader = new ScenarioLoader(PROVIDERS);
        assertThat(EFA.generator().keepsUnwatchedRules(loader.load("a", application.replace("JOB", "rma-counter"))))
                .isTrue();
        assertThat(EFA.generator().keepsUnwatchedRules(loader.load("b", application.replace("JOB", "send-counter"))))
                .isFalse();
    }

    @Test
    void anEndpointMayBeBoundOnlyWithinItsDomain() {
        String start = """
            format: 1
            provider: efa
            setup:
              - domain: dom
              - domain: other
              - cq: {name: cq, domain: dom}
            """;
        ScenarioLoader loader = new ScenarioLoader(PROVIDERS);
        Scenario within = loader.load("a", start + "  - endpoint: {name: ep, domain: dom, cq: cq}\n");
        Scenario across = loader.load("b", start + "  - endpoint: {name: ep, domain: other, cq: cq}\n");
        assertThat(EFA.generator().keepsUnwatchedRules(within)).isTrue();
        assertThat(EFA.generator().keepsUnwatchedRules(across)).isFalse();
    }

    @Test
    void aProviderWithOnlyItsOwnStepsIsRefusedWithAdvice() {
        assertThatThrownBy(() -> Applications.of("extrae", Overrides.NONE, PROVIDERS))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("extrae", "'run'");
    }

    private static Applications withAllFixes(String provider) {
        ScenarioTarget blank = Applications.blank(provider, Overrides.NONE, PROVIDERS);
        return Applications.of(provider, blank.overridesWith(blank.allMissingFixes()), PROVIDERS);
    }

    private static void assertLegal(Applications applications, Scenario application) {
        Runner runner = new Runner(applications.program(application), Options.defaults());
        for (long seed = 1; seed <= 2; seed++) {
            Outcome outcome = runner.run(seed);
            assertThat(outcome.hitStepLimit()).isFalse();
            assertThat(outcome.findings())
                    .as(() -> ScenarioWriter.write(application))
                    .extracting(Finding::kind)
                    .doesNotContain(Finding.Kind.MISUSE, Finding.Kind.HANG, Finding.Kind.ASSERTION);
        }
    }
}
