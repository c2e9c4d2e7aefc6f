package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.formats.internal.json.JsonValue;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A gate is green on known failures and red on any other. */
class KnownAndNewTest extends CommandFixture {
    /** Its close has a known bug in every run that polls late enough, and after that it always frees a block twice. */
    private static final String RACE_THEN_OWN_BUG = RACE + "teardown: [toy-free-twice]\n";

    /** The known double free always ends the run before the other one. */
    private static final String HIDDEN = steps("1.0.0", "toy-hide, toy-free-twice");

    @Test
    void aKnownBugFailsOnlyWithoutTheOption() {
        String file = write("race.yaml", RACE);

        Ran ran = epsim("run", file, "--allow", "known", "--json", path("r.json"));

        assertThat(epsim("run", file).status()).isEqualTo(1);
        assertThat(ran.status()).as(ran.out()).isZero();
        assertThat(ran.prose())
                .contains("(known bug)", "--with-fix lock-close", "To avoid it: Stop polling")
                .endsWith("Causes: 1 known, 0 new. ");
        assertThat(standings("r.json")).containsExactly("known-bug");
        assertThat(scenarioIn("r.json").get("passed").flag()).isTrue();
    }

    @Test
    void aNewFailureBesideAKnownOneComesFirstInEveryReport() {
        Ran ran = epsim(
                "run",
                write("both.yaml", RACE_THEN_OWN_BUG),
                "--allow",
                "known",
                "--json",
                path("r.json"),
                "--junit",
                path("r.xml"));

        assertThat(ran.status()).isEqualTo(1);
        assertThat(ran.prose()).contains("Cause 1 (new): double-free").endsWith("Causes: 1 known, 1 new. ");
        assertThat(standings("r.json")).containsExactly("new", "known-bug");
        assertThat(scenarioIn("r.json").get("findings").items())
                .extracting(finding -> finding.get("known").flag())
                .startsWith(false)
                .endsWith(true);
        assertThat(read("r.xml")).contains("name=\"new\" value=\"double-free", "name=\"known\" value=\"use-after-free");
    }

    @Test
    void nothingHidesBehindAKnownBug() {
        Ran ran = epsim("run", write("hidden.yaml", HIDDEN), "--allow", "known");

        assertThat(ran.status()).isEqualTo(1);
        assertThat(ran.prose())
                .contains(
                        "Cause 1 (new): double-free in toy_free_twice",
                        "only in the runs with the missing fixes on",
                        "Cause 2 (known bug): double-free in toy_hide");
    }

    @Test
    void aNewLeakInThePlaceOfAKnownOneIsNew() {
        String file = write("leak.yaml", steps("1.0.0", "toy-buffers"));
        Ran sound = epsim("run", file, "--allow", "known");
        assertThat(sound.status()).isZero();
        assertThat(sound.out()).contains("--with-fix free-tx,free-rx");

        write("leak.yaml", steps("1.0.0", "toy-buffers") + "settings: {forgets-a-free: true}\n");

        assertThat(epsim("run", file, "--allow", "known").status()).isEqualTo(1);
    }

    @Test
    void aKnownBugThatSeedsSeldomShowIsStillKnownAndARareNewOneIsNot() {
        for (String step : List.of("toy-rare-known", "toy-rare-new")) {
            String file = write("rare.yaml", steps("1.0.0", step).replace("seeds: 40", "seeds: 3000"));
            epsim("run", file, "--json", path("r.json"));
            JsonValue finding = scenarioIn("r.json").get("findings").items().get(0);
            assertThat(finding.get("count").number(1, 3000)).isLessThan(30);

            // With this one seed, the search with the fixes on is too short to meet the failure.
            Ran ran = epsim(
                    "run",
                    file,
                    "--allow",
                    "known",
                    "--first-seed",
                    finding.get("seed").text(),
                    "--seeds",
                    "1");

            assertThat(ran.prose()).contains("none of them failed");
            assertThat(ran.status()).as(ran.out()).isEqualTo(step.equals("toy-rare-new") ? 1 : 0);
        }
    }

    @Test
    void aRunThatHitsTheStepLimitIsNeverGreen() {
        String file = write("long.yaml", steps("1.0.0", "toy-hide, toy-count") + "settings: {laps: 5000}\n");

        assertThat(epsim("run", file, "--allow", "known", "--step-limit", "100").status())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1.0.0 | lock-close                                          | 0
            1.0.0 | ccccccc33                                           | 0
            1.0.0 | known                                               | 0
            1.0.0 | [{kind: use-after-free}]                            | 0
            1.2.0 | [{kind: use-after-free}, lock-close]                | 0
            1.0.0 | free-tx                                             | 1
            1.0.0 | flag-first                                          | 1
            1.0.0 | [{kind: leak}]                                      | 1
            1.1.0 | [{kind: use-after-free, unless-fixed: flag-first}]  | 1
            """)
    void aScenarioAllowsAFailureWithoutDemandingIt(String version, String allow, int status) {
        Ran ran = epsim("run", write("race.yaml", RACE + "allow: " + allow + "\n"), "--provider-version", version);

        assertThat(ran.status()).as(ran.out()).isEqualTo(status);
    }

    @Test
    void aBugThatDoesNotExistIsRefusedWithItsPlace() {
        assertRefused(epsim("run", write("race.yaml", RACE + "allow: [lock-clsoe]\n")), "race.yaml:11:9", "lock-close");
    }

    @Test
    void aBaselineAcceptsWhatItListsAndNothingElse() {
        String file = write("app.yaml", RACE_THEN_OWN_BUG);
        String baseline = path("baseline.json");
        assertRefused(epsim("run", file, "--baseline", baseline), "--update-baseline");
        assertRefused(epsim("run", file, "--update-baseline"), "--baseline FILE");

        assertThat(epsim("run", file, "--allow", "known", "--baseline", baseline, "--update-baseline")
                        .status())
                .isZero();
        assertThat(read("baseline.json"))
                .contains("\"format\": 1", "toy_free_twice")
                .doesNotContain("seed", "use-after-free");

        write("app.yaml", "# Every line has moved.\n" + RACE_THEN_OWN_BUG);
        assertThat(epsim("run", file, "--allow", "known", "--baseline", baseline, "--first-seed", "9000")
                        .status())
                .isZero();
        assertThat(epsim("run", file, "--baseline", baseline).status()).isEqualTo(1);
        assertThat(epsim("run", write("other.yaml", RACE_THEN_OWN_BUG), "--allow", "known", "--baseline", baseline)
                        .status())
                .isEqualTo(1);
    }

    @Test
    void anUpdateKeepsWhatItDidNotSeeAndOverwritesNoOtherFile() {
        String baseline = path("baseline.json");
        epsim("run", write("a.yaml", steps("1.0.0", "toy-free-twice")), "--baseline", baseline, "--update-baseline");
        epsim(
                "run",
                write("a.yaml", steps("1.0.0", "toy-buffers")),
                "--baseline",
                baseline,
                "--update-baseline",
                "--json",
                path("r.json"));

        assertThat(read("baseline.json")).contains("double-free", "leak");
        assertRefused(
                epsim("run", path("a.yaml"), "--baseline", path("r.json"), "--update-baseline"), "is no baseline");
    }

    @Test
    void shardsAndJobsChangeNothing() {
        String file = write("both.yaml", RACE_THEN_OWN_BUG);
        epsim("run", file, "--allow", "known", "--jobs", "1", "--json", path("whole.json"));
        for (String shard : List.of("1/2", "2/2")) {
            epsim("run", file, "--allow", "known", "--shard", shard);
        }

        assertThat(epsim("merge", path("out"), "--jobs", "3", "--json", path("merged.json"))
                        .status())
                .isEqualTo(1);
        assertThat(read("merged.json")).isEqualTo(read("whole.json"));

        String baseline = path("baseline.json");
        assertThat(epsim("merge", path("out"), "--baseline", baseline, "--update-baseline")
                        .status())
                .isZero();
        for (String shard : List.of("1/2", "2/2")) {
            assertThat(epsim("run", file, "--allow", "known", "--baseline", baseline, "--shard", shard)
                            .status())
                    .isZero();
        }
        assertThat(epsim("merge", path("out")).status()).isZero();
    }

    @Test
    void shardsThatDidNotLookBehindKnownBugsCannotPassAsIfTheyHad() {
        epsim("run", write("race.yaml", RACE), "--shard", "1/1");

        assertRefused(epsim("merge", path("out"), "--allow", "known"), "Run them again with --allow known");
    }

    @Test
    void aHuntSaysSoIfItHasNoGenerator() {
        assertRefused(epsim("hunt", "toy", "--allow", "known"), "no applications can be generated for toy");
    }

    private List<String> standings(String report) {
        return scenarioIn(report).get("causes").items().stream()
                .map(cause -> cause.get("standing").text())
                .toList();
    }
}
