package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.formats.internal.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProveCommandTest extends CommandFixture {
    private Ran prove(String scenario, String... options) {
        List<String> arguments =
                new ArrayList<>(List.of("prove", scenario, "--out", path("out"), "--json", path("p.json")));
        arguments.addAll(List.of(options));
        return epsim(arguments.toArray(String[]::new));
    }

    private String verdict() {
        return scenarioIn("p.json").get("verdict").text();
    }

    @Test
    void aCounterexampleIsSavedAndReplays() {
        assertThat(prove(write("race.yaml", RACE), "--html", path("p.html")).status())
                .isEqualTo(1);

        JsonValue finding = scenarioIn("p.json").get("findings").items().get(0);
        assertThat(finding.get("kind").text()).isEqualTo("use-after-free");
        assertThat(epsim("replay", finding.get("replayFile").text()).out()).contains("use-after-free");
        assertThat(read("p.html")).contains("use-after-free");
    }

    @Test
    void aProofStatesItsScope() {
        Ran ran = prove(write("race.yaml", RACE), "--with-fix", "lock-close", "--max-preemptions", "2");

        assertThat(ran.status()).isZero();
        assertThat(verdict()).isEqualTo("proved");
        assertThat(ran.prose())
                .contains("this scenario", "this model", "sequentially consistent", "at most 2 preemptions");
    }

    @Test
    void aSearchThatIsCutShortProvesNothing() {
        Ran ran = prove("efa-video-gateway", "--provider-version", "2.4.0", "--time", "1ms");

        assertThat(ran.status()).isEqualTo(3);
        assertThat(verdict()).isEqualTo("inconclusive");
    }

    @Test
    void soDoesOneWhoseRunsHitTheStepLimit() {
        assertThat(prove(write("race.yaml", RACE), "--with-fix", "lock-close", "--step-limit", "3")
                        .status())
                .isEqualTo(3);
    }

    @Test
    void theMinimalEfaCaseFailsAsReportedAndIsProvedOnTheFixedRelease() {
        prove("efa-close-minimal");
        assertThat(verdict()).isEqualTo("failed");

        assertThat(prove("efa-close-minimal", "--provider-version", "2.4.0").status())
                .isZero();
        assertThat(verdict()).isEqualTo("proved");
    }

    @Test
    void optionsOfRandomSearchAreRefused() {
        assertRefused(prove(write("race.yaml", RACE), "--strategy", "pct"), "Unknown option", "--strategy");
        assertRefused(prove(write("race.yaml", RACE), "--max-preemptions", "-1"), "whole number from 0");
    }
}
