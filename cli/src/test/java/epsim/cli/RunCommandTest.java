package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import epsim.formats.internal.json.JsonValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

class RunCommandTest extends CommandFixture {
    @Test
    void twoPlacesWithOneFixAreOneCauseAndThePartialFixIsNotNamed() {
        Ran ran = epsim("run", write("race.yaml", RACE), "--json", path("r.json"));

        assertThat(ran.status()).isEqualTo(1);
        assertThat(ran.prose())
                .contains(
                        "use-after-free in toy_read_status < toy_poll",
                        "use-after-free in toy_read_count < toy_poll",
                        "Removed by lock-close (ccccccc33, in 1.1.1 and 1.2.0).",
                        "freed by closer: #0 toy_close src/toy.c",
                        "FAILED: use-after-free")
                .doesNotContain("Cause 2", "flag-first", "First broken invariant");
        JsonValue result = scenarioIn("r.json");
        assertThat(result.get("verdict").text()).isEqualTo("failed");
        assertThat(result.get("passed").flag()).isFalse();
        assertThat(result.get("runs").number(0, 1000)).isEqualTo(120);
        assertThat(result.get("findings").items().stream()
                        .mapToLong(each -> each.get("count").number(1, 120))
                        .sum())
                .isEqualTo(result.get("failedRuns").number(1, 119));
    }

    @Test
    void aCauseThatNeedsTwoFixesNamesBothAndNoOther() {
        assertThat(epsim("run", write("leak.yaml", steps("1.0.0", "toy-buffers")))
                        .prose())
                .contains("Removed by free-tx (bbbbbbb22, in 1.1.0) together with free-rx (ddddddd44, in 1.2.0).");
    }

    @Test
    void aCauseWithNoFixSaysSo() {
        assertThat(epsim("run", write("twice.yaml", steps("1.0.0", "toy-free-twice")))
                        .prose())
                .contains("No catalogued fix removes it.");
    }

    @Test
    void aCleanVerdictNamesTheRevisionAndWhatIsNotModelled() {
        Ran ran = epsim("run", write("race.yaml", RACE), "--provider-version", "latest");

        assertThat(ran.status()).isZero();
        assertThat(ran.prose())
                .contains(
                        "CLEAN: no finding in 120 runs on toy 1.3.0 (latest)",
                        "7 known bugs that the model cannot show");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void theResultDoesNotDependOnJobsOrOnTheThreadBackEnd() {
        String race = write("race.yaml", RACE);
        String alone = epsim("run", race, "--jobs", "1", "--json", "-").out();

        assertThat(alone).startsWith("{").endsWith("}\n").contains("use-after-free");
        assertThat(epsim("run", race, "--jobs", "5", "--json", "-").out()).isEqualTo(alone);
        assertThat(epsim("run", race, "--platform-threads", "--json", "-").out())
                .isEqualTo(alone);
    }

    @Test
    void aHealthyLoopOfAMillionLapsIsNoSpin() {
        String scenario = write("count.yaml", steps("latest", "toy-count") + "settings: {laps: 1000000}\n");

        assertThat(epsim("run", scenario, "--seeds", "1").status()).isZero();
    }

    @Test
    void aRunThatHitsTheStepLimitIsInconclusive() {
        String scenario = write("count.yaml", steps("latest", "toy-count") + "settings: {laps: 1000}\n");
        Ran ran = epsim("run", scenario, "--step-limit", "100");

        assertThat(ran.status()).isEqualTo(3);
        assertThat(ran.prose()).contains("0 clean", "INCONCLUSIVE: 40 runs hit the step limit");
    }

    @Test
    void aSweepThatRunsOutOfTimeIsNotInconclusive() {
        Ran ran = epsim(
                "run", write("ok.yaml", steps("latest", "toy-count")), "--time", "100ms", "--json", path("r.json"));

        assertThat(ran.status()).isZero();
        assertThat(scenarioIn("r.json").get("search").get("ending").text()).isEqualTo("time-up");
    }

    @Test
    void runsThatEndThemselvesAreCountedByReason() {
        assertThat(epsim("run", write("quit.yaml", steps("latest", "toy-quit"))).prose())
                .contains("40 ended with no finding: the toy quit", "The process ended early in 40 runs");
    }

    @Test
    void aSweepThatExploredNothingShowsIt() {
        Ran ran = epsim("run", write("idle.yaml", steps("latest", "toy-count") + "faults: [link-down]\n"));

        assertThat(ran.prose()).contains("Reached 1 distinct schedule;", "Fault points never reached: link-down.");
    }

    @Test
    void anExceptionInAModelIsAFaultWithItsSeedAndNoFinding() {
        Ran ran = epsim("run", write("slip.yaml", steps("latest", "toy-throw")), "--first-seed", "4711", "--jobs", "4");

        assertThat(ran.status()).isEqualTo(70);
        assertThat(ran.err()).contains("slip: ", "a slip in the model", "seed 4711", "ToyProvider");
        assertThat(ran.prose()).contains("INCONCLUSIVE", "A fault in the model");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--races", "--platform-threads"})
    void aModelThatNeverReachesTheSchedulerIsReportedWithItsStack(String option) {
        // A first run loads the classes, which on a busy machine can take longer than this watchdog allows.
        String busy = write("busy.yaml", steps("latest", "toy-busy"));
        assertThat(epsim("run", busy, "--seeds", "1", option).status()).isZero();
        ToyProvider.busy = true;
        try {
            Ran ran = epsim("run", busy, "--watchdog", "1s", "--seeds", "1", option);

            assertThat(ran.status()).isEqualTo(70);
            assertThat(ran.err()).contains("without reaching the scheduler (seed 1)", "loopOutsideTheScheduler");
        } finally {
            ToyProvider.busy = false;
        }
    }

    @Test
    void soIsAModelThatLoopsWhileItStarts() {
        String quiet = write("quiet.yaml", steps("latest", "toy-count"));
        assertThat(epsim("run", quiet, "--seeds", "1").status()).isZero();
        ToyProvider.busy = true;
        ToyProvider.busyFromTheStart = true;
        try {
            for (Ran ran :
                    List.of(epsim("run", quiet, "--watchdog", "500ms"), epsim("hunt", "toy", "--watchdog", "500ms"))) {
                assertThat(ran.status()).isEqualTo(70);
                assertThat(ran.err()).contains("(while it started)", "loopOutsideTheScheduler");
            }
        } finally {
            ToyProvider.busy = false;
            ToyProvider.busyFromTheStart = false;
        }
    }

    @Test
    void aFolderBecomesOneTestCasePerScenario() throws Exception {
        write("suite/a.yaml", RACE.replace("Close against poll", "\"<b>&]]> \\e[31mred \\u202e\""));
        write("suite/deeper/b.yml", steps("latest", "toy-count"));
        write("suite/.github/workflow.yml", "on: push");

        Ran ran = epsim("run", path("suite"), "--junit", path("junit.xml"), "--html", path("r.html"));

        assertThat(ran.status()).isEqualTo(1);
        assertThat(ran.out())
                .contains("<b>&]]> \\x1b[31mred \\u202e", "1 of 2 scenarios passed. Not passed: a.")
                .doesNotContain("\033");
        Document xml = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("junit.xml").toFile());
        assertThat(xml.getElementsByTagName("testcase").getLength()).isEqualTo(2);
        assertThat(xml.getElementsByTagName("failure").getLength()).isEqualTo(1);
        Element failure = (Element) xml.getElementsByTagName("failure").item(0);
        assertThat(read("junit.xml")).contains("<testcase name=\"a\"", "<testcase name=\"deeper/b\"");
        assertThat(failure.getAttribute("type")).isEqualTo("use-after-free");
        assertThat(failure.getTextContent()).contains("<b>&]]>", "Replay: epsim replay");
        assertThat(read("r.html")).contains("toy_read_status");
    }

    @Test
    void findingsReachTheTerminalAndTheOtherReportsWhenTheFolderCannotBeWritten() {
        Ran ran = epsim(
                "run", write("race.yaml", RACE), "--out", write("taken", "a file") + "/out", "--json", path("r.json"));

        assertRefused(ran, "cannot write " + path("taken"), "--out");
        assertThat(ran.out()).contains("use-after-free", "Replay: ");
        assertThat(scenarioIn("r.json").get("findings").items()).isNotEmpty();
    }

    @Test
    void aFullDiskIsAClearError() {
        assumeTrue(Files.exists(Path.of("/dev/full")), "needs /dev/full");
        Ran ran = epsim("run", write("race.yaml", RACE), "--json", "/dev/full");

        assertRefused(ran, "cannot write /dev/full");
        assertThat(ran.out()).contains("use-after-free");
    }
}
