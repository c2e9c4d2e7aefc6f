package epsim.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnmodelledBugsTest {
    /** Until 1.13.2, a connection request to tcp leaked an address. */
    private static final String HANDSHAKE_LEAK = "885e643be";

    @Test
    void aCleanVerdictCountsTheBugsThatListNames(@TempDir Path folder) throws IOException {
        Path scenario = Files.writeString(folder.resolve("idle.yaml"), """
                format: 1
                provider: tcp
                version: 1.13.1
                setup:
                  - domain: dom
                threads:
                  closer:
                    - close: dom
                """);

        String listed = epsim(0, "list", "tcp", "--provider-version", "1.13.1");
        long named = listed.lines()
                .filter(line -> line.matches(" +\\w+ +\\p{XDigit}{9} .*"))
                .count();

        assertThat(listed).contains(HANDSHAKE_LEAK);
        assertThat(epsim(0, "run", scenario.toString(), "--seeds", "1", "--jobs", "1")
                        .replaceAll("\\s+", " "))
                .contains("CLEAN", "has " + named + " known bugs", "list tcp --provider-version 1.13.1");
        assertThat(epsim(0, "list", "tcp", "--provider-version", "1.13.2")).doesNotContain(HANDSHAKE_LEAK);
    }

    @Test
    void theListOfFixesHasThemAndEveryComponentsShare() {
        assertThat(epsim(0, "list", "fixes")).contains(HANDSHAKE_LEAK).containsPattern("libfabric +opx +0 of \\d+ +0%");
    }

    @Test
    void aVersionNeedsAProvider() {
        assertThat(epsim(2, "list", "--provider-version", "1.13.1")).contains("needs a provider");
    }

    private static String epsim(int status, String... arguments) {
        StringWriter text = new StringWriter();
        PrintWriter both = new PrintWriter(text);
        assertThat(Epsim.run(Host.embedded(InputStream.nullInputStream(), both, both, Map.of()), arguments))
                .as(text::toString)
                .isEqualTo(status);
        return text.toString();
    }
}
