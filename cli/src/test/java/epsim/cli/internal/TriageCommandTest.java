package epsim.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TriageCommandTest {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void namesABundledBugFromStandardInput() {
        String log = "#0 0x401000 in ucs_debug_backtrace_next ()\n#1 0x402000 in ucs_debug_print_backtrace ()\n";

        assertThat(triage(log, "-")).isZero();
        assertThat(out.toString()).contains("Strong match: ucx-handler-out-of-memory", "471938f072", "1.15.0");
    }

    @Test
    void putsOnlyJsonOnStandardOutputAndDoesNotGuess(@TempDir Path folder) throws IOException {
        Path log = Files.writeString(folder.resolve("log"), "#0 0x401000 in app_stop ()\n#1 0x402000 in fi_close ()\n");

        assertThat(triage("", log.toString(), "--json", "-")).isZero();
        assertThat(out.toString()).startsWith("{").contains("\"matches\": []");
        assertThat(err.toString()).contains("no known bug matches");
    }

    @Test
    void givesALeadFromProseUnlessTheReleaseHasTheFix() {
        String prose = "It crashes in `vrb_poll_cq`, which is called by `vrb_cq_trywait`.\n";

        assertThat(triage(prose, "-", "--provider-version", "1.9.0")).isZero();
        assertThat(out.toString()).contains("no stack", "Leads", "a7b42e7b7");
        out.getBuffer().setLength(0);
        assertThat(triage(prose, "-", "--provider-version", "1.10.0")).isZero();
        assertThat(out.toString()).contains("Leads").doesNotContain("a7b42e7b7");
    }

    @Test
    void refusesAVersionThatIsNoRelease() {
        assertThat(triage("", "-", "--provider-version", "newest")).isEqualTo(2);
        assertThat(err.toString()).contains("'newest'", "number of a release");
    }

    @Test
    void refusesALogWithNoStack() {
        assertThat(triage("Segmentation fault\n", "-")).isEqualTo(2);
        assertThat(out.toString()).contains("no stack found");
    }

    @Test
    void namesAFileThatIsMissing(@TempDir Path folder) {
        assertThat(triage("", folder.resolve("absent.log").toString())).isEqualTo(2);
        assertThat(err.toString()).contains("absent.log");
    }

    private int triage(String input, String... arguments) {
        Host host = Host.embedded(
                new ByteArrayInputStream(input.getBytes(UTF_8)), new PrintWriter(out), new PrintWriter(err), Map.of());
        return Epsim.run(
                host, Stream.concat(Stream.of("triage"), Stream.of(arguments)).toArray(String[]::new));
    }
}
