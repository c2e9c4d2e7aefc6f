package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import epsim.core.Finding;
import epsim.formats.internal.json.JsonValue;
import epsim.reports.internal.json.StackJson;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplayCommandTest extends CommandFixture {
    @Test
    void everyPrintedCommandAndSavedFileGivesItsFindingAgain() {
        List<JsonValue> findings = findingsOf(
                RACE.replace("1.0.0", "latest"),
                "--provider-version",
                "1.1.1",
                "--without-fix",
                "lock-close",
                "--strategy",
                "random",
                "--races");

        assertThat(findings).hasSizeGreaterThan(1);
        for (JsonValue finding : findings) {
            List<String> typed = new ArrayList<>(
                    Splitter.on(' ').splitToList(finding.get("replayCommand").text()));
            typed.addAll(List.of("--json", path("seed.json")));
            assertThat(asTyped(typed.subList(1, typed.size())).status()).isEqualTo(1);
            assertThat(epsim("replay", finding.get("replayFile").text(), "--json", path("file.json"))
                            .status())
                    .isEqualTo(1);

            assertThat(signatures("seed.json")).contains(StackJson.readSignature(finding));
            assertThat(signatures("file.json")).contains(StackJson.readSignature(finding));
            assertThat(read("file.json")).doesNotContain("divergence");
        }
    }

    @Test
    void aSeedTellsTheSameStoryOnBothThreadBackEnds() {
        String seed = findingsOf(RACE).get(0).get("seed").text();
        String story = epsim("replay", path("race.yaml"), "--seed", seed, "--full-story")
                .out();

        assertThat(story).contains("poller", "closer", "use-after-free");
        assertThat(epsim("replay", path("race.yaml"), "--seed", seed, "--full-story", "--platform-threads")
                        .out())
                .isEqualTo(story);
    }

    @Test
    void aSavedFailureIsReadableAndNeedsNoOtherFile() throws IOException {
        String file = findingsOf(RACE + EXPECT_RACE).get(0).get("replayFile").text();
        Files.delete(folder.resolve("race.yaml"));

        assertThat(read(file))
                .contains(
                        "\"format\": 1",
                        "\"version\": \"1.0.0\"",
                        "\"laps\": \"10\"",
                        "toy-close",
                        "{\"thread\": \"closer\"");
        assertThat(epsim("replay", file).prose()).contains("use-after-free", "AS EXPECTED");
    }

    @Test
    void aChangedModelNamesTheFirstStepThatDiffersAndIsNoPass() {
        String file = findingsOf(RACE).get(0).get("replayFile").text();
        Ran ran = epsim("replay", file, "--with-fix", "lock-close", "--json", path("again.json"));

        assertThat(ran.status()).isEqualTo(3);
        assertThat(ran.prose()).containsPattern("INCONCLUSIVE: The run differs from the saved one at step \\d+");
        assertThat(ran.prose()).contains("searched the scenario for the same failure, and did not find it");
        assertThat(scenarioIn("again.json").get("passed").flag()).isFalse();
    }

    @Test
    void theSameChoicesWithoutTheFailureAreNoPassEither() {
        String file = findingsOf(steps("1.0.0", "toy-buffers"))
                .get(0)
                .get("replayFile")
                .text();
        Ran ran = epsim("replay", file, "--provider-version", "latest");

        assertThat(ran.status()).isEqualTo(3);
        assertThat(ran.prose()).contains("no longer give that leak in toy_buffers");
    }

    @Test
    void aPathWithASpaceIsQuoted() {
        assertThat(epsim("run", write("it's mine.yaml", RACE)).out())
                .contains("epsim replay '" + path("it'\\''s mine.yaml") + "' --seed ");
    }

    @Test
    void theWrongKindOfFileIsNamedAsSuch() {
        String saved = findingsOf(RACE).get(0).get("replayFile").text();

        assertRefused(epsim("run", saved), "is a saved failure, not a scenario");
        assertRefused(epsim("replay", saved, "--seed", "1"), "without --seed");
        assertRefused(epsim("replay", path("race.yaml")), "--seed");
        assertRefused(epsim("replay", path("r.json")), "is a report, not a saved failure");
        assertRefused(epsim("replay", write("new.json", "{\"format\": 2}")), "new.json:1:12", "newer");
    }

    @Test
    void whatASavedFailureCannotBeReplayedOnIsRefused() {
        String saved = findingsOf(RACE).get(0).get("replayFile").text();
        String patched = read(saved).replace("\"withFixes\": []", "\"withFixes\": [\"my-patch\"]");

        assertRefused(epsim("replay", saved, "--memory", "glibc"), "its own memory mode");
        assertRefused(epsim("replay", write("patched.json", patched)), "patched.json was saved on", "my-patch");
    }

    @Test
    void aFieldThatDoesNotApplyIsLeftOut() {
        String saved = findingsOf(steps("1.0.0", "toy-buffers"))
                .get(0)
                .get("replayFile")
                .text();

        assertThat(epsim("replay", saved, "--json", "-").out())
                .contains("\"kind\": \"leak\"")
                .doesNotContain("\"title\"", "\"replayCommand\"", "\"seed\"");
    }

    private List<JsonValue> findingsOf(String scenario, String... options) {
        List<String> arguments = completed("run", write("race.yaml", scenario), "--json", path("r.json"));
        arguments.addAll(List.of(options));
        asTyped(arguments);
        return scenarioIn("r.json").get("findings").items();
    }

    private List<Finding.Signature> signatures(String report) {
        return scenarioIn(report).get("findings").items().stream()
                .map(StackJson::readSignature)
                .toList();
    }
}
