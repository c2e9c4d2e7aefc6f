package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.formats.internal.json.JsonValue;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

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

    /** A model that was corrected since may take other steps, and {@code replay} then names the first. */
    @Test
    void aSavedFailureOfABundledModelReplaysOrSaysWhereItDiffers() {
        Ran ran = epsim("replay", stored("efa-failure.json"));

        assertThat(ran.prose())
                .contains("efa 0fd65de")
                .containsAnyOf("Finding: use-after-free", "differs from the saved one at");
        assertThat(ran.status()).isIn(0, 1, 3);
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
