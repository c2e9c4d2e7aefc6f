package epsim.scenarios.internal.language.read;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Simulator;
import epsim.models.Build;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Catalogue;
import epsim.scenarios.internal.interpreter.Interpreter;
import epsim.scenarios.internal.language.FakeProvider;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.StepSyntax;
import epsim.scenarios.internal.language.Vocabulary;
import epsim.scenarios.internal.starter.Starter;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualTest {
    private final ScenarioLoader loader = new ScenarioLoader(Manual.PROVIDERS);

    @Test
    void everyScenarioThatIsShownRuns() throws IOException {
        assertThat(Manual.scenarios()).isNotEmpty().allSatisfy((place, text) -> {
            Scenario scenario = loader.load(place, text);
            Outcome outcome = simulator(scenario).run(0);

            assertThat(outcome.hitStepLimit()).isFalse();
            assertThat(scenario.expect()).allMatch(entry -> entry.isShownBy(outcome));
            // An old version is shown for its bugs.
            if (scenario.expect().isEmpty() && scenario.version().equals(Catalogue.LATEST)) {
                assertThat(outcome.findings()).isEmpty();
            }
        });
    }

    @Test
    void theReferenceShowsNoFragmentThatWouldGoUntested() throws IOException {
        assertThat(Files.readString(Manual.ROOT.resolve("docs/scenarios.md")))
                .doesNotContainPattern("```yaml\\R(?!format: )");
    }

    @Test
    void theReferenceHasEveryStepAndKey() throws IOException {
        String page = Files.readString(Manual.ROOT.resolve("docs/scenarios.md"));
        List<String> words = new ArrayList<>();
        Stream.of(ScenarioReader.TOP_KEYS, ScenarioReader.THREAD_KEYS, ScenarioReader.EXPECT_KEYS)
                .flatMap(List::stream)
                .forEach(key -> words.add(key.name()));
        Provider fake = new FakeProvider();
        Map<String, StepSyntax> common = Vocabulary.ofThreads(fake);
        fake.steps().forEach(own -> common.remove(own.name()));
        fake.faultPoints().forEach(common::remove);
        common.forEach((keyword, syntax) -> {
            words.add(keyword);
            syntax.keys().forEach(key -> words.add(key.name()));
        });
        assertThat(words).allSatisfy(word -> assertThat(page).containsPattern("`" + word + "[`:]"));
    }

    @ParameterizedTest
    @MethodSource("providers")
    void theStarterFileIsCleanAsItIs(String provider) {
        Scenario starter = loader.load("new.yaml", Starter.text(Manual.PROVIDERS.named(provider)));
        assertThat(starter.expect()).isEmpty();
        assertThat(starter.setup()).isNotEmpty();
        Simulator simulator = simulator(starter);
        assertThat(LongStream.range(0, 20).mapToObj(simulator::run)).allMatch(Outcome::isClean);
    }

    static Stream<String> providers() {
        return Manual.PROVIDERS.all().stream().map(Provider::name);
    }

    private static Simulator simulator(Scenario scenario) {
        Provider provider = Manual.PROVIDERS.named(scenario.provider());
        Build build = Manual.PROVIDERS
                .catalogue(provider)
                .resolve(scenario.version(), scenario.withFixes(), scenario.withoutFixes())
                .build();
        return new Simulator(
                Interpreter.program(scenario, provider, build),
                Options.defaults().withMemory(scenario.memory()));
    }
}
