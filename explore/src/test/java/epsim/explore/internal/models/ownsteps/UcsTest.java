package epsim.explore.internal.models.ownsteps;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class UcsTest {
    private static final String BEFORE = "version: 1.14.1";
    private static final String AFTER = "version: 1.15.0";

    @ParameterizedTest
    @ValueSource(strings = {BEFORE, AFTER})
    void whileTheSecondMappingWorksTheProcessDiesOfItsOwnFault(String version) {
        assertThat(printed(Runs.of("ucs", version, "setup: [load-ucx, crash]").first()))
                .isEqualTo("the signal, the source, the backtrace");
        assertThat(printed(Runs.of("ucs", version, "setup: [load-ucx, mmap-fails, crash]")
                        .first()))
                .isEqualTo("the signal, the backtrace");
    }

    @Test
    void theFixTurnsBothSecondFaultsIntoTheFirst() {
        String[] lines = {"setup: [load-ucx, install-handler, crash]", "faults: [mmap-fails: 2]"};

        assertThat(Runs.of("ucs", AFTER, lines[0], lines[1]).outcomes(300).map(UcsTest::printed))
                .contains("the signal", "the signal, the source");
        assertThat(Runs.of("ucs", BEFORE, lines[0], lines[1]).findings(300))
                .isNotEmpty()
                .allSatisfy(finding -> {
                    assertThat(finding.message()).contains("0x804");
                    assertThat(Runs.functions(finding)).containsOnlyOnce("<signal handler called>");
                });
    }

    @Test
    void theCauseSaysWhetherTheApplicationsHandlerCameFirst() {
        assertThat(Runs.of("ucs", "setup: [load-ucx, install-handler, crash]").notes())
                .anyMatch(note -> note.contains("tkill(2)"));
        assertThat(Runs.of("ucs", "setup: [install-handler, load-ucx, crash]").notes())
                .anyMatch(note -> note.contains("address not mapped"));
    }

    @ParameterizedTest
    @CsvSource({"none, SIGSEGV, nothing", "freeze, SIGKILL, the signal", "debug, SIGKILL, the signal"})
    void otherModesNeverReachTheBacktrace(String mode, String signal, String printed) {
        Outcome outcome = Runs.of(
                        "ucs",
                        BEFORE,
                        "settings: {handle-errors: " + mode + "}",
                        "setup: [load-ucx, exhaust-memory, crash]")
                .first();

        assertThat(printed(outcome)).isEqualTo(printed);
        assertThat(outcome.exitReason().orElseThrow()).startsWith("killed by " + signal);
    }

    private static String printed(Outcome outcome) {
        assertThat(outcome.findings()).isEmpty();
        return outcome.exitReason().orElseThrow().replaceFirst(".*UCX printed ", "");
    }
}
