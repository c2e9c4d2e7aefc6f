package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No report replaces a file that its command reads. */
class ReportPlacesTest extends CommandFixture {
    @ParameterizedTest
    @ValueSource(strings = {"--json", "--junit", "--html"})
    void aSavedFailureIsKept(String option) throws IOException {
        epsim("run", write("race.yaml", RACE), "--json", path("result.json"));
        String saved = scenarioIn("result.json")
                .get("findings")
                .items()
                .get(0)
                .get("replayFile")
                .text();
        String before = Files.readString(Path.of(saved));

        assertRefused(epsim("replay", saved, option, saved), "would overwrite it");
        assertThat(Path.of(saved)).hasContent(before);
    }

    @Test
    void aLogIsKeptUnderAnyName() throws IOException {
        String log = write("logs/crash.log", "#0 0x1 in toy_poll ()\n");
        Files.createSymbolicLink(folder.resolve("link"), Path.of(log));
        Files.createSymbolicLink(folder.resolve("linked-folder"), folder.resolve("logs"));

        for (String name : List.of("logs/crash.log", "logs/../logs/./crash.log", "link", "linked-folder/crash.log")) {
            assertRefused(asTyped(List.of("triage", log, "--json", path(name))), "would overwrite it");
        }
        assertThat(read("logs/crash.log")).contains("toy_poll");
    }

    @Test
    void aShardIsKeptButItsFolderTakesOtherReports() {
        epsim("run", write("race.yaml", RACE), "--shard", "1/1");
        String shard = path("out/shard-1-of-1.json");

        assertRefused(epsim("merge", shard, "--json", shard), "would overwrite it");
        assertRefused(epsim("merge", path("out"), "--json", shard), "would overwrite it");
        String merged = write("out/merged.json", "an earlier report");
        assertThat(epsim("merge", path("out"), "--json", merged).status()).isEqualTo(1);
        assertThat(scenarioIn("out/merged.json").get("name").text()).isEqualTo("race");
    }

    @Test
    void aScenarioOfAnyNameIsKept() {
        String scenario = write("race.txt", RACE);

        assertRefused(epsim("run", scenario, "--junit", scenario), "would overwrite it");
        assertThat(read("race.txt")).isEqualTo(RACE);
    }

    @Test
    void twoSpellingsOfOneNewFileAreRefused() {
        assertRefused(
                epsim("run", write("race.yaml", RACE), "--json", path("new/a"), "--html", path("new/./a")),
                "two reports");
    }
}
