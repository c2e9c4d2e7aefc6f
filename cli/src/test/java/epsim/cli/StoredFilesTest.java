package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.formats.internal.json.JsonFile;
import epsim.formats.internal.json.JsonValue;
import epsim.reports.internal.json.StackJson;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as a released epsim read or wrote them. They are never edited: a new format gets a folder of its own. */
class StoredFilesTest extends CommandFixture {
    private static final Path FORMAT_1 = Path.of("src/test/resources/epsim/cli/stored/format-1");

    @Test
    void aScenarioWithEveryKeyRuns() {
        Ran ran = epsim("run", stored("every-key.yaml"), "--json", path("result.json"));

        assertThat(ran.err()).doesNotContain("every-key.yaml");
        assertThat(ran.status()).as(ran.out()).isZero();
        assertThat(scenarioIn("result.json").get("runs").number(0, 100)).isEqualTo(20);
    }

    @Test
    void aSavedFailureReplays() {
        Ran ran = epsim("replay", stored("toy-failure.json"));

        assertThat(ran.prose()).contains("Finding: use-after-free in toy_read_").doesNotContain("differs");
        assertThat(ran.status()).isEqualTo(1);
    }

    /** The models have been corrected since, so some of these take other steps now. Each scenario expects its failure. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "efa-failure.json",
                "failures/efa.json",
                "failures/tcp.json",
                "failures/rxm.json",
                "failures/ucp.json"
            })
    void aSavedFailureOfABundledModelIsShownAgain(String name) {
        Ran ran = epsim("replay", stored(name), "--json", path("again.json"));
        Finding.Signature saved =
                StackJson.readSignature(JsonFile.read(FORMAT_1.resolve(name)).get("finding"));

        assertThat(scenarioIn("again.json").get("findings").items())
                .anyMatch(finding -> saved.covers(StackJson.readSignature(finding)));
        assertThat(ran.status()).as(ran.out()).isZero();
    }

    @Test
    void aFailureThatIsFoundByASearchIsReportedAsSuchAndCanBeSavedAnew() {
        Ran ran = epsim("replay", stored("failures/ucp.json"), "--json", path("again.json"), "--out", path("out"));
        JsonValue result = scenarioIn("again.json");
        JsonValue search = result.get("search").get("searchedAgain");
        String anew = result.get("findings").items().get(0).get("replayFile").text();

        assertThat(ran.prose()).contains("differs from the saved one", "found the same failure", "guided by the saved");
        assertThat(search.get("found").flag()).isTrue();
        assertThat(search.get("guided").flag()).isTrue();
        assertThat(epsim("replay", anew).prose()).contains("use-after-free").doesNotContain("differs");
    }

    @Test
    void shardsMerge() {
        Ran ran = epsim("merge", stored("shards"), "--json", path("merged.json"));

        JsonValue merged = scenarioIn("merged.json");
        assertThat(merged.get("runs").number(0, 1000)).isEqualTo(120);
        assertThat(merged.get("findings").items().stream()
                        .mapToLong(finding -> finding.get("count").number(1, 120))
                        .sum())
                .isEqualTo(merged.get("failedRuns").number(1, 120));
        assertThat(ran.prose()).contains("toy_read_status", "toy_read_count", "Removed by lock-close");
        assertThat(ran.status()).isEqualTo(1);
    }

    private static String stored(String name) {
        return FORMAT_1.resolve(name).toString();
    }
}
