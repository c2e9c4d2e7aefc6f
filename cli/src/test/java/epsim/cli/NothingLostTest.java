package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.formats.internal.json.JsonValue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Results survive being divided into shards, and a model that throws. */
class NothingLostTest extends CommandFixture {
    @Test
    void aSweepKeepsWhatItFoundBeforeTheModelThrew() {
        String file = write(
                "slip.yaml",
                steps(
                        "latest",
                        "one-of: [toy-free-twice, toy-free-twice, toy-free-twice, toy-free-twice, toy-free-twice, toy-throw]"));

        Ran ran = epsim("run", file, "--jobs", "1", "--json", path("all.json"));

        assertThat(ran.status()).isEqualTo(70);
        JsonValue result = scenarioIn("all.json");
        assertThat(ran.err())
                .contains(
                        "a slip in the model",
                        "(seed " + result.get("search").get("nextSeed").text() + ")");
        assertThat(result.get("search").get("ending").text()).isEqualTo("fault");
        assertThat(result.get("findings").items().get(0).get("kind").text()).isEqualTo("double-free");
    }

    /** The model throws in the search of the longer hunt, and in the shrinking of the shorter one. */
    @ParameterizedTest
    @ValueSource(strings = {"1000", "4"})
    void soDoesAHunt(String seeds) {
        write("models/META-INF/services/epsim.models.Provider", SlippingProvider.class.getName());
        // A first run comes after three that measure its length: 3 + 4 in the search, and 3 + 1 in shrinking.
        SlippingProvider.RUNS_LEFT.set(seeds.equals("4") ? 11 : 8);

        Ran ran = epsim(
                "hunt", "slipping", "--seeds", seeds, "--jobs", "1", "--out", path("out"), "--json", path("all.json"));

        assertThat(ran.status()).isEqualTo(70);
        assertThat(ran.err()).contains("a slip in the model", "seed");
        assertThat(ran.prose()).as(ran.err()).contains("double-free");
        assertThat(Path.of(scenarioIn("all.json")
                        .get("findings")
                        .items()
                        .get(0)
                        .get("replayFile")
                        .text()))
                .exists();
    }

    /** Both of its applications have only some of their seeds, and the third shard has none. */
    @Test
    void theShardsOfAHuntMergeToTheWholeHunt() {
        assertThat(mergedHunt("tcp --first-seed 14 --seeds 6 --allow known")).contains("\"applications\": 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " --allow known"})
    @Tag("deep")
    void soDoTheirFindings(String option) {
        assertThat(mergedHunt("efa --provider-version 0fd65de --seeds 160" + option))
                .contains("\"replayCommand\"");
    }

    private String mergedHunt(String arguments) {
        Ran whole = hunt(arguments, "--json", "-");
        for (int shard = 1; shard <= 3; shard++) {
            Ran part = hunt(arguments, "--shard", shard + "/3");
            assertThat(part.status()).as(part.err()).isIn(0, 1);
        }

        Ran merged = epsim("merge", path("out"), "--json", "-");

        assertThat(merged.out()).as(merged.err()).isEqualTo(whole.out());
        assertThat(merged.status()).isEqualTo(whole.status());
        return merged.out();
    }

    private Ran hunt(String arguments, String... more) {
        List<String> words = new ArrayList<>(List.of(("hunt " + arguments).split(" ")));
        words.addAll(List.of(more));
        words.addAll(List.of("--out", path("out")));
        return epsim(words.toArray(String[]::new));
    }
}
