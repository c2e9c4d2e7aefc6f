package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import epsim.formats.internal.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShardsTest extends CommandFixture {
    @Test
    void mergedShardsGiveExactlyTheUnshardedReport() {
        String race = write("race.yaml", RACE + EXPECT_RACE);
        String leak = write("leak.yaml", steps("1.0.0", "toy-buffers"));
        String whole = epsim("run", race, leak, "--first-seed", "5", "--seeds", "100", "--json", "-")
                .out();
        for (String shard : List.of("0/3", "1/3", "2/3")) {
            epsim(
                    "run",
                    race,
                    leak,
                    "--first-seed",
                    "5",
                    "--seeds",
                    "100",
                    "--shard",
                    shard,
                    "--json",
                    path("{shard}.json"));
        }

        Ran merged = epsim("merge", path("2.json"), path("3.json"), path("1.json"), "--json", "-");

        assertThat(merged.out()).contains("use-after-free").isEqualTo(whole);
        assertThat(merged.status()).isEqualTo(1);
    }

    @Test
    void shardsWhoseSeedsNoLongerHoldAreMergedFromTheirReports() {
        String race = write("race.yaml", RACE + EXPECT_RACE);
        epsim("run", race, "--json", path("whole.json"));
        List.of("1/3", "2/3", "3/3").forEach(shard -> epsim("run", race, "--shard", shard));
        write("models/META-INF/services/epsim.models.Provider", LaterToyProvider.class.getName());

        Ran merged = epsim("merge", path("out"), "--json", path("merged.json"), "--html", path("merged.html"));

        assertThat(merged.err()).contains("race was swept by another build", "the shards' own reports");
        assertThat(merged.prose())
                .contains("Removed by lock-close", "freed by closer")
                .doesNotContain("--seed");
        assertThat(merged.status()).isZero();
        assertThat(gist(scenarioIn("merged.json")))
                .hasSizeGreaterThan(2)
                .containsExactlyInAnyOrderElementsOf(gist(scenarioIn("whole.json")));
        assertThat(read("merged.html")).contains("toy_read_status");
    }

    @Test
    void shardsMergedFromTheirReportsStillMissAnExpectation() {
        String race = write("race.yaml", RACE + EXPECT_RACE + "  - {kind: leak, stack: [toy_open]}\n");
        List.of("1/2", "2/2").forEach(shard -> epsim("run", race, "--shard", shard));
        write("models/META-INF/services/epsim.models.Provider", LaterToyProvider.class.getName());

        Ran merged = epsim("merge", path("out"));

        assertThat(merged.prose())
                .contains("Expected, and not seen: leak in toy_open.")
                .doesNotContain("not seen: use-after-free");
        assertThat(merged.status()).isEqualTo(1);
    }

    /** The counts, and each finding with its count and lowest seed. */
    private static List<String> gist(JsonValue scenario) {
        Stream<String> counts = Stream.of("runs", "failedRuns")
                .map(field -> field + " " + scenario.get(field).number(0, 1000));
        Stream<String> findings = scenario.get("findings").items().stream()
                .map(finding -> finding.get("message").text() + " "
                        + finding.get("count").number(1, 1000) + " "
                        + finding.get("seed").text());
        return Stream.concat(counts, findings).toList();
    }

    @Test
    void moreShardsThanSeedsStillMerge() {
        String leak = write("leak.yaml", steps("1.0.0", "toy-buffers"));
        epsim("run", leak, "--seeds", "1", "--shard", "1/2");
        epsim("run", leak, "--seeds", "1", "--shard", "2/2");

        assertThat(epsim("merge", path("out"), "--json", "-").out())
                .isEqualTo(epsim("run", leak, "--seeds", "1", "--json", "-").out());
    }

    @Test
    void aShardThatEndedInAFaultIsNotMergedAsAPass() {
        assertThat(epsim("run", write("slip.yaml", steps("latest", "toy-throw")), "--shard", "1/1")
                        .status())
                .isEqualTo(70);

        assertRefused(epsim("merge", path("out")), "shard-1-of-1.json", "ran to its end");
    }

    @Test
    void missingRepeatedAndMismatchedShardsAreRefusedByName() {
        String quiet = write("quiet.yaml", steps("latest", "toy-count"));
        epsim("run", quiet, "--shard", "1/3", "--json", path("a.json"));
        epsim("run", quiet, "--shard", "1/3", "--json", path("b.json"));
        epsim("run", quiet, "--shard", "2/3", "--json", path("old.json"), "--provider-version", "1.0.0");
        epsim("run", quiet, "--shard", "2/3", "--json", path("long.json"), "--seeds", "50");
        epsim("run", quiet, "--shard", "2/4", "--json", path("four.json"));
        epsim("run", quiet, "--json", path("whole.json"));
        write("edited.json", read("a.json").replace("\"steps\": ", "\"steps\": 1"));

        assertRefused(epsim("merge", path("a.json")), "shards 2/3, 3/3 are missing");
        assertRefused(epsim("merge", path("a.json"), path("b.json")), "shard 1/3 is repeated", "a.json", "b.json");
        assertRefused(
                epsim("merge", path("a.json"), path("old.json")),
                "shard 2/3",
                "old.json",
                "\"version\" of quiet differs");
        assertRefused(epsim("merge", path("a.json"), path("long.json")), "\"seeds\" of quiet differs");
        assertRefused(epsim("merge", path("a.json"), path("four.json")), "shard 2/4", "number of shards");
        assertRefused(epsim("merge", path("whole.json")), "not the result of a shard");
        assertRefused(epsim("merge", path("edited.json")), "the file was changed");
    }

    @ParameterizedTest
    @CsvSource({
        "auto, OMPI_COMM_WORLD_RANK=1 OMPI_COMM_WORLD_SIZE=4 SLURM_PROCID=0 SLURM_NTASKS=1, shard-2-of-4.json",
        "auto, SLURM_ARRAY_TASK_ID=14 SLURM_ARRAY_TASK_MIN=10 SLURM_ARRAY_TASK_STEP=2 SLURM_ARRAY_TASK_COUNT=5 SLURM_PROCID=0, shard-3-of-5.json",
        "auto/64, SLURM_ARRAY_TASK_ID=7 SLURM_ARRAY_TASK_MIN=7 SLURM_ARRAY_TASK_MAX=7 SLURM_ARRAY_TASK_COUNT=1, shard-7-of-64.json",
        "auto/9, SLURM_ARRAY_TASK_ID=7 SLURM_ARRAY_TASK_MIN=3 SLURM_ARRAY_TASK_STEP=4 SLURM_ARRAY_TASK_COUNT=2, shard-7-of-9.json",
        "auto, SLURM_ARRAY_TASK_ID=7 SLURM_ARRAY_TASK_MIN=0 SLURM_ARRAY_TASK_MAX=63 SLURM_ARRAY_TASK_COUNT=64, shard-7-of-64.json",
        "auto, SLURM_ARRAY_TASK_ID=0 SLURM_ARRAY_TASK_MIN=0 SLURM_ARRAY_TASK_COUNT=4, shard-4-of-4.json",
        "auto, SLURM_ARRAY_TASK_ID=2 SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_COUNT=3 SLURM_PROCID=1 SLURM_NTASKS=4, shard-6-of-12.json",
        "auto/12, SLURM_ARRAY_TASK_ID=2 SLURM_ARRAY_TASK_MIN=2 SLURM_ARRAY_TASK_COUNT=1 SLURM_PROCID=0 SLURM_NTASKS=4 SLURM_JOB_ID=5 SLURM_STEP_ID=0, shard-5-of-12.json",
        "auto, SLURM_ARRAY_TASK_ID=2 SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_COUNT=3 SLURM_PROCID=0 SLURM_NTASKS=4 SLURM_JOB_ID=5, shard-2-of-3.json",
        "auto, SLURM_PROCID=0 SLURM_NTASKS=2, shard-1-of-2.json",
        "auto/8, JOB_COMPLETION_INDEX=7, shard-8-of-8.json"
    })
    void autoReadsTheSchedulersVariables(String choice, String variables, String file) {
        environment = Splitter.on(' ').withKeyValueSeparator('=').split(variables);

        epsim("run", write("quiet.yaml", steps("latest", "toy-count")), "--shard", choice);

        assertThat(folder.resolve("out").resolve(file)).exists();
    }

    @Test
    void autoSaysWhatItLacks() {
        String quiet = write("quiet.yaml", steps("latest", "toy-count"));
        assertRefused(epsim("run", quiet, "--shard", "auto"), "OMPI_COMM_WORLD_RANK", "--shard I/N");

        environment = Map.of("JOB_COMPLETION_INDEX", "3");
        assertRefused(epsim("run", quiet, "--shard", "auto"), "--shard auto/N");
        assertRefused(epsim("run", quiet, "--shard", "auto/3"), "shard 4 of 3");

        environment = Map.of("SLURM_ARRAY_TASK_ID", "7", "SLURM_ARRAY_TASK_MIN", "7", "SLURM_ARRAY_TASK_COUNT", "1");
        assertRefused(epsim("run", quiet, "--shard", "auto"), "array task 7", "--shard auto/N");

        environment = Map.of("SLURM_ARRAY_TASK_ID", "1", "SLURM_PROCID", "1", "SLURM_NTASKS", "2");
        assertRefused(epsim("run", quiet, "--shard", "auto/7"), "tasks times 2");
    }

    @Test
    void anInterruptedShardIsWrittenAndMergesAsInconclusive() {
        String quiet = write("quiet.yaml", steps("latest", "toy-count"));
        epsim("run", quiet, "--shard", "1/2");
        interrupted = true;
        Ran cut = epsim("run", quiet, "--shard", "2/2");
        interrupted = false;

        assertThat(cut.status()).isEqualTo(3);
        assertThat(cut.prose()).contains("To go on: run shard 2/2 again with the same command.");
        assertThat(epsim("merge", path("out")).status()).isEqualTo(3);
        epsim("run", quiet, "--shard", "2/2");
        assertThat(epsim("merge", path("out")).status()).isZero();
    }
}
