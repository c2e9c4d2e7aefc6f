package epsim.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.explore.internal.sweep.Budget;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
    @Test
    void onATerminalOneLineIsWrittenOverAndThenWiped() {
        assertThat(shown(true)).isEqualTo("\r\033[Ka\\x0ab: 5 of 20,000\r\033[Ktimed: 7\r\033[K");
    }

    @Test
    void aLogGetsNoProgress() {
        assertThat(shown(false)).isEmpty();
    }

    private static String shown(boolean onTerminal) {
        StringWriter text = new StringWriter();
        ProgressLine line = new ProgressLine(new PrintWriter(text), () -> onTerminal);
        line.update("a\nb", 5, 20_000);
        line.update("timed", 7, Budget.LIMIT);
        line.clear();
        line.clear();
        return text.toString();
    }
}
