package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.formats.internal.json.JsonFile;
import epsim.formats.internal.json.JsonValue;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** {@code hunt --feedback} and {@code --corpus}. */
class FeedbackTest extends CommandFixture {
    private static final long FIRST_VARIED_SEED = 1L << 57;

    /** With all its fixes on, ucp has no failure to shrink. */
    private Ran hunt(int seeds, String... options) {
        return asTyped(Stream.concat(
                        Stream.of("hunt", "ucp", "--allow", "known", "--seeds", "" + seeds, "--out", path("out")),
                        Stream.of(options))
                .toList());
    }

    private List<String> corpusIn(String name) {
        return JsonFile.read(folder.resolve(name).resolve("ucp.json"))
                .get("corpus")
                .texts();
    }

    @Test
    void theResultAndTheCorpusDoNotDependOnTheJobs() {
        Ran alone = hunt(1_200, "--corpus", path("one"), "--jobs", "1", "--json", "-");
        Ran together = hunt(1_200, "--corpus", path("three"), "--jobs", "3", "--json", "-");

        assertThat(alone.status()).as(alone.err()).isZero();
        assertThat(together.out()).isEqualTo(alone.out());
        assertThat(corpusIn("three")).isEqualTo(corpusIn("one"));
        assertThat(corpusIn("one")).anyMatch(seed -> Long.parseLong(seed) > FIRST_VARIED_SEED);
    }

    @Test
    void aFindingOfAKeptApplicationIsRepeatedFromItsSeedAlone() {
        write("ucp.json", "{\"format\": 1, \"corpus\": [\"" + (FIRST_VARIED_SEED + 16 * 9 + 1) + "\"]}");
        hunt(16, "--corpus", folder.toString(), "--json", path("guided.json"));
        JsonValue found = scenarioIn("guided.json").get("findings").items().get(0);
        String seed = found.get("seed").text();
        assertThat(Long.parseLong(seed)).isGreaterThan(FIRST_VARIED_SEED);

        hunt(1, "--first-seed", seed, "--json", path("again.json"));

        assertThat(scenarioIn("again.json").get("findings").items())
                .extracting(again -> again.get("message").text())
                .contains(found.get("message").text());
    }

    @Test
    void aShortHuntKeepsThePartOfTheCorpusThatItDidNotRun() {
        hunt(160, "--corpus", path("kept"));
        List<String> before = corpusIn("kept");
        assertThat(before).hasSizeGreaterThan(3);

        hunt(32, "--corpus", path("kept"), "--first-seed", "1000001");

        assertThat(corpusIn("kept")).containsAll(before).contains("1000001");
    }

    @Test
    void aFileThatIsNoCorpusIsRefusedAndLeftAlone() {
        String other = "{\"format\": 1, \"baseline\": []}";
        write("ucp.json", other);

        assertRefused(hunt(16, "--corpus", folder.toString()), "ucp.json is no corpus");
        assertRefused(hunt(16, "--corpus", path("ucp.json")), "takes a folder");
        assertThat(read("ucp.json")).isEqualTo(other);
    }

    @Test
    void shardsAreRefused() {
        assertRefused(hunt(16, "--feedback", "--shard", "1/2"), "cannot be divided into shards", "--first-seed");
    }
}
