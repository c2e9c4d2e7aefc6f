package epsim.scenarios.internal.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Simulator;
import epsim.models.Provider;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules D1 and D2: the bytes received are the bytes sent. */
class ByteCheckTest {
    private static final Providers PROVIDERS = Providers.load();
    private static final int SEEDS = 40;

    /** The data that is on its way when the address is removed finds the op of a send in its slot. */
    private static final String LATE_DATA = """
            format: 1
            provider: efa
            peers:
              remote: {steps: [{send: {to: ep, size: 128KiB}}]}
            setup:
              - domain: dom
              - cq: {name: cq, domain: dom}
              - endpoint: {name: ep, domain: dom, cq: cq}
              - insert-address: {av: ep, peer: remote}
              - receive: {endpoint: ep, size: 128KiB}
              - poll: cq
              - sleep: 1s
              - poll: cq
              - remove-address: {av: ep, peer: remote}
              - insert-address: {av: ep, peer: remote}
              - send: {endpoint: ep, to: remote, size: 128KiB, count: 2}
              - repeat: {times: 4, steps: [{sleep: 1s}, {poll: cq}]}
            """;

    @Test
    void aSendWhoseBufferIsOverwrittenIsABreach() {
        assertThat(findings(LATE_DATA, "latest", List.of())).anySatisfy(finding -> {
            assertThat(finding.kind()).isEqualTo(Finding.Kind.CONTRACT);
            assertThat(finding.message()).contains("overwritten from byte 65536", "rule D1:");
        });
    }

    @Test
    void theSameSeedsAreCleanWhenTheLateDataIsDropped() {
        assertThat(findings(LATE_DATA, "latest", List.of("removal-fails-receives")))
                .isEmpty();
    }

    @Test
    void aReceiveThatGetsThePartsOfTwoMessagesIsABreach() {
        String twoSenders = """
                format: 1
                provider: efa
                peers:
                  first: {steps: [{wait: ready}, {send: {to: ep, size: 128KiB}}]}
                  second: {steps: [{wait: matched}, {send: {to: ep, size: 128KiB}}]}
                setup:
                  - domain: dom
                  - cq: {name: cq, domain: dom}
                  - endpoint: {name: ep, domain: dom, cq: cq}
                  - insert-address: {av: ep, peer: first}
                  - send: {name: greeting, endpoint: ep, to: second}
                  - wait: greeting
                  - receive: {endpoint: ep, size: 128KiB, count: 2}
                  - repeat: {times: 2, steps: [{sleep: 1s}, {poll: cq}]}
                  - signal: ready
                  - sleep: 1s
                  - poll: cq
                  - signal: matched
                  - remove-address: {av: ep, peer: first}
                  - insert-address: {av: ep, peer: first}
                  - repeat: {times: 4, steps: [{sleep: 1s}, {poll: cq}]}
                """;

        assertThat(findings(twoSenders, "latest", List.of()))
                .anyMatch(finding -> finding.message().contains("only the first 65536 are from its message (rule D2:"));
        assertThat(findings(twoSenders, "latest", List.of("removal-fails-receives")))
                .isEmpty();
    }

    /** Long, short, early and truncated messages, and one buffer that is sent from and received into by turns. */
    @ParameterizedTest
    @CsvSource({"efa, 2.2.0", "efa, latest", "tcp, latest", "rxm, 1.17.0", "rxm, latest"})
    void ordinaryTrafficIsNoBreach(String provider, String version) {
        String exchange = """
                format: 1
                provider: %s
                peers:
                  remote:
                    steps:
                      - send: {to: ep, size: 320KiB, count: 2}
                      - send: {to: ep, size: 64, tag: 1}
                      - send: {to: ep, size: 100}
                      - send: {to: ep, size: 200}
                setup:
                  - domain: dom
                  - cq: {name: cq, domain: dom}
                  - endpoint: {name: ep, domain: dom, cq: cq}
                  - buffer: {name: memory, size: 1MiB}
                  - send: {name: before, endpoint: ep, to: remote, size: 128KiB, count: 2, buffer: memory}
                  - wait: before
                  - receive: {name: long, endpoint: ep, size: 320KiB, count: 2, buffer: memory}
                  - wait: long
                  - receive: {name: roomy, endpoint: ep, size: 1KiB, buffer: memory}
                  - wait: roomy
                  - receive: {name: early, endpoint: ep, size: 64, tag: 1}
                  - wait: early
                  - send: {name: after, endpoint: ep, to: remote, size: 128KiB, buffer: memory}
                  - wait: after
                  - receive: {name: short, endpoint: ep, size: 100}
                  - wait: {for: short, result: ETRUNC}
                  - close: ep
                  - free: memory
                """.formatted(provider);

        assertThat(findings(exchange, version, List.of())).isEmpty();
    }

    private static List<Finding> findings(String text, String version, List<String> fixes) {
        var scenario = new ScenarioLoader(PROVIDERS).load("bytes.yaml", text);
        Provider provider = PROVIDERS.named(scenario.provider());
        Simulator simulator = new Simulator(
                Interpreter.program(
                        scenario,
                        provider,
                        PROVIDERS
                                .catalogue(provider)
                                .resolve(version, fixes, List.of())
                                .build()),
                Options.defaults());
        return LongStream.range(0, SEEDS)
                .mapToObj(simulator::run)
                .map(Outcome::findings)
                .flatMap(List::stream)
                .toList();
    }
}
