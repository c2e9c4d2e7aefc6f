package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultOptionTest extends CommandFixture {
    /** It is clean as long as its peer lives. */
    private static final String SENDS = """
        format: 1
        provider: efa
        seeds: 40
        peers: [remote, idle]
        setup:
          - domain: dom
          - cq: {name: cq, domain: dom}
          - endpoint: {name: ep, domain: dom, cq: cq}
          - send: {endpoint: ep, to: remote, name: op}
          - wait: {for: op, result: ok}
        """;

    @Test
    void aFaultStrikesThePeerThatItNamesOrAny() {
        String file = write("sends.yaml", SENDS);

        assertThat(epsim("run", file).status()).isZero();
        assertThat(epsim("run", file, "--fault", "peer-dies:idle").status()).isZero();
        assertThat(epsim("run", file, "--fault", "peer-dies:remote").status()).isEqualTo(1);
        assertThat(epsim("export", file, "--fault", "peer-dies").out())
                .contains("peer_dies(\"remote\")", "peer_dies(\"idle\")");
    }

    @Test
    void aSavedFailureKeepsTheFault() throws IOException {
        epsim("run", write("sends.yaml", SENDS), "--fault", "peer-dies");

        try (Stream<Path> saved = Files.list(folder.resolve("out"))) {
            Ran replay = epsim(
                    "replay",
                    saved.filter(file -> file.toString().endsWith(".json"))
                            .findFirst()
                            .orElseThrow()
                            .toString());
            assertThat(replay.status()).isEqualTo(1);
            assertThat(replay.out()).contains("remote dies");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        peer-dise          | Did you mean 'peer-dies'?
        peer-dies:remot    | Did you mean 'remote'?
        allocation-fails:0 | how often it may strike
        """)
    void aWrongFaultIsRefusedWithAdvice(String fault, String advice) {
        Ran ran = epsim("run", write("sends.yaml", SENDS), "--fault", fault);

        assertThat(ran.status()).isEqualTo(2);
        assertThat(ran.err()).contains("--fault '" + fault + "'", advice);
    }
}
