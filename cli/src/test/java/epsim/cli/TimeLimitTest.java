package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.formats.internal.json.JsonValue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The clock of these tests moves only when it is read, which is a few times in each run. So it counts work. */
class TimeLimitTest extends CommandFixture {
    private static final String ENDLESS = "format: 1\nprovider: toy\nsettings: {laps: 10000000}\nsetup: [toy-count]\n";

    @Test
    void scenariosShareTheTimeAndACleanSearchUsesAllOfIt() {
        String clean = steps("latest", "toy-count");
        Ran ran = inOneSecond(1, "run", write("a.yaml", clean), write("b.yaml", clean), write("c.yaml", clean));

        assertThat(ran.status()).isZero();
        assertThat(ran.out()).contains("3 of 3 scenarios passed");
        assertThat(clock.elapsed()).isBetween(Duration.ofMillis(1000), Duration.ofMillis(1100));
    }

    @Test
    void aSearchThatFailsLeavesTimeToNameTheFix() {
        Ran ran = inOneSecond(0.05, "run", write("race.yaml", RACE + EXPECT_RACE));

        assertThat(ran.status()).isZero();
        assertThat(ran.prose()).contains("Removed by lock-close").containsPattern("search [\\d.]+ s, explaining");
        assertThat(clock.elapsed()).isLessThan(Duration.ofSeconds(1));
    }

    @Test
    void aGateWithTimeEnoughIsGreen() {
        Ran ran = inOneSecond(0.1, "run", write("race.yaml", RACE), "--allow", "known");

        assertThat(ran.status()).isZero();
        assertThat(ran.prose()).contains("Causes: 1 known, 0 new.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "hunt"})
    void aKnownBugThatThereIsNoTimeToJudgeIsNeitherGreenNorNew(String command) {
        Ran ran = command.equals("run")
                ? inOneSecond(10, "run", write("race.yaml", RACE), "--allow", "known")
                : inOneSecond(
                        10, "hunt", "tcp", "--provider-version", "1.17.0", "--first-seed", "977", "--allow", "known");

        assertThat(ran.status()).isEqualTo(3);
        assertThat(ran.prose()).contains("(undecided)", "There was too little time to judge", " 0 new, ");
        assertThat(scenarioIn("r.json").get("gate").get("undecidedCauses").number(0, 99))
                .isPositive();
    }

    @Test
    void anUndecidedFailureDoesNotEnterTheBaseline() {
        Ran ran = inOneSecond(
                10,
                "run",
                write("race.yaml", RACE),
                "--allow",
                "known",
                "--baseline",
                path("b.json"),
                "--update-baseline");

        assertThat(ran.status()).isEqualTo(3);
        assertThat(ran.err()).contains("added 0 findings");
    }

    @Test
    void aFailureThatNothingToleratesFailsHoweverShortTheTime() {
        assertThat(inOneSecond(10, "run", write("race.yaml", RACE)).status()).isEqualTo(1);
    }

    @Test
    void aCauseWhoseTrialWasCutShortIsNotTakenForTheExpectedOne() {
        Ran ran = inOneSecond(10, "run", write("race.yaml", RACE + EXPECT_RACE));

        assertThat(ran.status()).isEqualTo(3);
        assertThat(ran.prose()).contains("(undecided)").doesNotContain("Removed by");
    }

    @Test
    void anExpectationIsMissedOnlyAfterTheScenariosOwnSeeds() {
        String fixed = write("fixed.yaml", steps("1.0.0", "toy-count") + "expect: [{kind: leak}]\n");

        Ran hurried = inOneSecond(20, "run", fixed);
        assertThat(hurried.status()).isEqualTo(3);
        assertThat(scenarioIn("r.json").get("notSeenInTime").texts()).containsExactly("leak");
        assertThat(inOneSecond(1, "run", fixed).status()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "prove", "versions"})
    void oneLongRunDoesNotOutlastTheTimeAndIsNoPass(String command) {
        assertThat(inOneSecond(20, command, write("long.yaml", ENDLESS)).status())
                .isEqualTo(3);
    }

    @Test
    void aProofThatRunsOutOfTimeSaysWhatItFinishedAndWhatToMakeSmaller() {
        String polls = "[toy-poll, toy-poll, toy-poll, toy-poll, toy-poll]";
        String large = """
            format: 1
            provider: toy
            setup: [toy-open]
            teardown: [toy-close]
            threads: {a: %s, b: %1$s, c: %1$s, d: %1$s}
            """;

        Ran ran = inOneSecond(0.1, "prove", write("large.yaml", large.formatted(polls)));

        assertThat(ran.status()).isEqualTo(3);
        assertThat(ran.prose()).contains("It did make every run with", "--memory asan", "keep two of its 4 threads");
        assertThat(scenarioIn("r.json").get("search").get("finishedPreemptions").number(0, 9))
                .isLessThan(3);
    }

    @Test
    void aScenarioThatTheTimeDidNotReachIsInconclusive() {
        Ran ran = inOneSecond(
                40,
                "run",
                write("a.yaml", ENDLESS),
                write("b.yaml", ENDLESS),
                write("c.yaml", ENDLESS),
                write("d.yaml", ENDLESS));

        assertThat(ran.status()).isEqualTo(3);
        assertThat(ran.err()).contains("the time was up before", "d.yaml");
    }

    @Test
    void aSignalEndsALongRun() {
        tick = Duration.ofMillis(20);
        interruptedAfter = Duration.ofSeconds(1);
        Ran ran = epsim("run", write("long.yaml", ENDLESS), "--time", "1h", "--jobs", "1", "--json", path("r.json"));

        assertThat(ran.status()).isEqualTo(3);
        assertThat(scenarioIn("r.json").get("search").get("ending").text()).isEqualTo("interrupted");
        assertThat(clock.elapsed()).isLessThan(Duration.ofSeconds(3));
    }

    @Test
    void aSweepsFailureThatWasSavedUnshrunkIsShrunkByItsCommand() {
        inOneSecond(10, "run", write("race.yaml", RACE));

        assertThat(shrinkLater().find("shrinkCommand")).isEmpty();
    }

    @Test
    @Tag("deep")
    void soIsAHunts() {
        Ran ran = inOneSecond(10, "hunt", "tcp", "--provider-version", "1.17.0", "--first-seed", "977");
        assertThat(ran.status()).isEqualTo(1);
        assertThat(ran.out()).contains("(not shrunk)");

        assertThat(shrinkLater().find("shrinkCommand")).isEmpty();
    }

    /** Runs the command that shrinks the first finding, and returns that finding from its report. */
    private JsonValue shrinkLater() {
        JsonValue found = scenarioIn("r.json").get("findings").items().get(0);
        assertThat(epsim("replay", found.get("replayFile").text()).status()).isEqualTo(1);

        List<String> command =
                new ArrayList<>(List.of(found.get("shrinkCommand").text().split(" ")));
        command.addAll(List.of("--json", path("later.json")));
        if (!command.contains("--out")) {
            command.addAll(List.of("--out", path("out")));
        }
        assertThat(asTyped(command.subList(1, command.size())).status()).isEqualTo(1);
        JsonValue shrunk = scenarioIn("later.json").get("findings").items().get(0);
        assertThat(shrunk.get("kind").text()).isEqualTo(found.get("kind").text());
        return shrunk;
    }

    /** Runs a command with {@code --time 1s}, where each reading of the clock takes so many milliseconds. */
    private Ran inOneSecond(double millis, String... command) {
        tick = Duration.ofNanos((long) (millis * 1e6));
        List<String> arguments = new ArrayList<>(List.of(command));
        arguments.addAll(List.of("--time", "1s", "--jobs", "1", "--json", path("r.json"), "--out", path("out")));
        Ran ran = epsim(arguments.toArray(String[]::new));
        assertThat(clock.elapsed()).isLessThan(Duration.ofMillis(3200));
        return ran;
    }
}
