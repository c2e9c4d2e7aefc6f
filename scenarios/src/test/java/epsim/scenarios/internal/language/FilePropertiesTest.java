package epsim.scenarios.internal.language;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import java.util.List;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.statistics.Statistics;

class FilePropertiesTest {
    private static final ScenarioLoader LOADER = new ScenarioLoader(FakeProvider.ALONE);

    /** Replaces {@code removed} characters at a place that is given in thousandths of the file. */
    record Damage(int place, int removed, String inserted) {
        String applyTo(String text) {
            int start = text.length() * place / 1000;
            return text.substring(0, start) + inserted + text.substring(Math.min(text.length(), start + removed));
        }
    }

    @Property(seed = "1", tries = 100)
    void whatIsWrittenLoadsBackTheSame(@ForAll long seed) {
        Scenario scenario = RandomScenarios.of(seed);
        assertThat(LOADER.load("app.yaml", ScenarioWriter.write(scenario).getBytes(UTF_8)))
                .isEqualTo(scenario);
    }

    @Example
    void everyKindOfStepIsWrittenAndLoaded() {
        assertThat(LongStream.range(0, 300)
                        .mapToObj(RandomScenarios::of)
                        .flatMap(scenario -> Steps.of(scenario).stream())
                        .map(Step::kind)
                        .distinct())
                .contains(StepKind.values());
    }

    @Property(seed = "2", tries = 300, edgeCases = EdgeCasesMode.NONE)
    void aDamagedFileLoadsOrIsRefusedWithAPlace(@ForAll long seed, @ForAll("damages") List<Damage> damages) {
        String text = ScenarioWriter.write(RandomScenarios.of(seed));
        for (Damage damage : damages) {
            text = damage.applyTo(text);
        }
        Statistics.collect(loads(text.getBytes(UTF_8)));
        Statistics.coverage(coverage -> {
            coverage.check(true).count(count -> count > 0);
            coverage.check(false).percentage(share -> share > 50);
        });
    }

    @Property(seed = "3", tries = 300)
    void arbitraryBytesAreRefusedWithAPlace(@ForAll byte[] bytes) {
        assertThat(loads(bytes)).isFalse();
    }

    @Provide
    Arbitrary<List<Damage>> damages() {
        Arbitrary<String> syntax = Arbitraries.of(
                "",
                "\n",
                "\t",
                " ",
                ":",
                ": ",
                "- ",
                "{",
                "}",
                "[",
                "]",
                ",",
                "\"",
                "'",
                "&a ",
                "*a",
                "!",
                "!!int ",
                "!<%",
                "? ",
                "|",
                ">9\n",
                "#",
                "\n---\n",
                "\n...\n",
                "\n%YAML 9.99999999999\n",
                "\"\\UFFFFFFFF\"",
                "\"\\x",
                "~",
                ".",
                "-1",
                "99999999999999999999",
                "\ud83d\ude00",
                "<<: ");
        return Combinators.combine(
                        Arbitraries.integers().between(0, 1000).withDistribution(RandomDistribution.uniform()),
                        Arbitraries.of(0, 0, 1, 2, 5, 40, 10_000),
                        Arbitraries.oneOf(syntax, Arbitraries.strings().ofMaxLength(3)))
                .as(Damage::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(3);
    }

    private static boolean loads(byte[] bytes) {
        try {
            LOADER.load("app.yaml", bytes);
            return true;
        } catch (ScenarioException e) {
            assertThat(e.getMessage()).containsPattern("^app.yaml:[1-9]\\d*:\\d+: ");
            return false;
        }
    }
}
