package epsim.scenarios.internal.language;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import epsim.models.fabric.Errno;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.read.Node;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.language.read.ScenarioReader;
import epsim.scenarios.internal.language.read.YamlReader;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save and type them mean the same. */
class SpellingsTest {
    private static final String TEXT = """
            format: 1
            provider: fake
            peers: [g\u00e9n\u00e9rateur]
            setup:
              - domain: {name: \u9818\u57df, threading: safe}
              - endpoint: {name: ep, domain: \u9818\u57df, enable: true}
              - send: {endpoint: ep, to: g\u00e9n\u00e9rateur, size: 256KiB, count: 1000, result: EBUSY}
              - sleep: 1500us
            """;

    private final ScenarioLoader loader = new ScenarioLoader(FakeProvider.ALONE);
    private final Scenario plain = loader.load("app.yaml", TEXT);

    @Test
    void thePlainSpellingMeansWhatItSays() {
        Step send = Step.of(StepKind.SEND, Keys.ENDPOINT, Name.of("ep"))
                .with(Keys.TO, Name.of("g\u00e9n\u00e9rateur"))
                .with(Keys.SIZE, 262_144L)
                .with(Keys.COUNT, 1000);
        assertThat(plain.setup())
                .endsWith(
                        send.expecting(Result.of(Errno.EBUSY)),
                        Step.of(StepKind.SLEEP, Keys.TIME, Duration.ofNanos(1_500_000)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void encodingsAndLineEnds(String charset) {
        for (String mark : List.of("", "\uFEFF")) {
            for (String end : List.of("\n", "\r\n", "\r")) {
                byte[] bytes = (mark + TEXT.replace("\n", end)).getBytes(Charset.forName(charset));
                assertThat(loader.load("app.yaml", bytes)).isEqualTo(plain);
            }
        }
    }

    @Test
    void textPastedFromAWebPage() {
        assertThat(loader.load("app.yaml", "```yaml\n" + TEXT.replace(' ', '\u00a0') + "title:\n```\n"))
                .isEqualTo(plain);
    }

    @Test
    void anotherEncodingIsRefusedAtItsFirstOddByte() {
        assertThatThrownBy(() -> loader.load("app.yaml", TEXT.getBytes(ISO_8859_1)))
                .hasMessage("app.yaml:3:10: this is not valid UTF-8 text. Save the file as UTF-8.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            256KiB   | 256k
            256KiB   | 256 KiB
            256KiB   | 256KB
            256KiB   | 0.25m
            256KiB   | 262144
            1000     | 1_000
            1000     | "1000"
            1500us   | 1.5 ms
            1500us   | 1500\u00b5s
            true     | Yes
            safe     | SAFE
            EBUSY    | -FI_EBUSY
            EBUSY    | ebusy
            fake     | FAKE
            setup    | Setup
            send:    | SEND:
            size     | Size
            to: g\u00e9   | to: ge\u0301
            """)
    void spellings(String usual, String other) {
        assertThat(TEXT).contains(usual);
        assertThat(loader.load("app.yaml", TEXT.replace(usual, other))).isEqualTo(plain);
    }

    @Test
    void aTimeMayBeInHours() {
        assertThat(FakeProvider.load("setup: [sleep: 1.5h]").setup())
                .containsExactly(Step.of(StepKind.SLEEP, Keys.TIME, Duration.ofMinutes(90)));
    }

    @Test
    void anAliasStandsForItsSteps() {
        Scenario scenario = FakeProvider.load("setup: &twice [signal: a]\nteardown: *twice");
        assertThat(scenario.teardown()).containsExactly(Step.making(StepKind.SIGNAL, "a"));
    }

    @Test
    void aVersionIsNeverANumber() {
        Node root = YamlReader.read("app.yaml", "format: 1\nprovider: fake\nversion: 2.10");
        assertThat(new ScenarioReader(root, FakeProvider.ALONE).read().version())
                .isEqualTo("2.10");
    }

    @Test
    void aReleaseMayStartWithV() {
        Providers providers = Providers.load();
        Scenario scenario = new ScenarioLoader(providers).load("app.yaml", "format: 1\nprovider: efa\nversion: v2.2.0");
        assertThat(providers
                        .catalogue(providers.named("efa"))
                        .revision(scenario.version())
                        .name())
                .isEqualTo("2.2.0");
    }

    @Test
    void movingToAnotherProviderLeavesTheOldOnesPartsBehind() {
        Providers providers = Providers.of(new FakeProvider(), Providers.load().named("efa"));
        Scenario scenario = FakeProvider.load(
                "settings: {refuses: no}\nsetup: [domain: dom]\nfaults: [enable-fails, allocation-fails]\nexpect: [kind: leak]");
        assertThat(new ScenarioLoader(providers).move(scenario, "efa"))
                .isEqualTo(Scenario.builder("efa")
                        .setup(scenario.setup())
                        .faults(List.of(Step.faultPoint("allocation-fails", 1)))
                        .build());
        assertThatThrownBy(() -> new ScenarioLoader(providers).move(FakeProvider.load("setup: [make: w]"), "efa"))
                .hasMessageStartingWith("app.yaml:3:9: efa has no step 'make'.");
    }
}
