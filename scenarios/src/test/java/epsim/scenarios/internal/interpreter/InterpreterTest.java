package epsim.scenarios.internal.interpreter;

import static epsim.scenarios.internal.interpreter.Played.ENDPOINT;
import static epsim.scenarios.internal.interpreter.Played.OPEN;
import static epsim.scenarios.internal.interpreter.Played.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import epsim.core.Finding;
import epsim.core.Finding.Kind;
import epsim.core.Frame;
import epsim.core.internal.trace.Trace;
import epsim.scenarios.internal.language.ScenarioException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterpreterTest {
    private static final String SEND = "send: {endpoint: ep, to: remote}";

    @Test
    void whatIsLeftOpenIsClosedInTheContractsOrder() {
        List<String> story = Played.of(ENDPOINT
                        + steps(
                                "buffer: {name: buf, size: 1k}",
                                "mr: {name: mr, domain: dom, buffer: buf}",
                                "receive: {endpoint: ep, name: rx, buffer: buf}"))
                .story();
        assertThat(story).endsWith("fi_close(ep)", "fi_close(ep.av)", "fi_close(mr)", "fi_close(cq)", "fi_close(dom)");
    }

    @Test
    void aScenarioWithoutThreadsRunsOnTheMainThreadAlone() {
        assertThat(Played.of(ENDPOINT + steps(SEND, "wait: ep")).trace(0).entries())
                .extracting(Trace.Entry::actor)
                .containsOnly("main", Trace.DEVICE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            send: {endpoint: ep, to: remote, size: 2k}             | fi_send(ep, 2KiB, remote)
            send: {endpoint: ep, to: remote, vectored: true}       | fi_sendv(ep, 64, remote)
            send: {endpoint: ep, to: remote, tag: 7}               | fi_tsend(ep, 64, remote)
            send: {endpoint: ep, to: remote, tag: 7, vectored: on} | fi_tsendv(ep, 64, remote)
            receive: ep                                            | fi_recv(ep, 64)
            receive: {endpoint: ep, from: remote, tag: 0x10}       | fi_trecv(ep, 64, remote)
            multi-receive: {endpoint: ep, size: 1m}                | fi_recvmsg(ep, 1MiB)
            read: {endpoint: ep, from: remote}                     | fi_read(ep, 64, remote)
            """)
    void eachOperationMakesItsCall(String step, String call) {
        assertThat(Played.of(ENDPOINT + steps(step)).story()).containsOnlyOnce(call);
    }

    @Test
    void aRefusedObjectStaysOpenAndCanBeClosedLater() {
        assertThat(Played.of(ENDPOINT
                                + steps("close: {object: cq, result: EBUSY}", "poll: cq", "close: ep", "close: cq"))
                        .story())
                .containsSubsequence("fi_close returns EBUSY", "fi_cq_read(cq)", "fi_close(ep)", "fi_close(cq)");
    }

    @Test
    void aCloseCanBeRetriedUntilAnotherThreadLetsGo() {
        Played.of(ENDPOINT + "threads: {a: [close: {object: cq, retry: true}], b: [close: ep]}")
                .assertClean();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            close: cq                                | fi_close(cq) returned EBUSY, not ok; ep is still open
            close: {object: ep, result: EBUSY}       | fi_close(ep) returned ok, not EBUSY
            enable: {endpoint: ep, result: [EIO, -7]} | 'enable: ep' returned ok, not EIO or -7
            """, quoteCharacter = '"')
    void anUnmetResultIsAnAssertion(String step, String message) {
        Finding finding = Played.of(ENDPOINT + steps(step)).firstFinding();
        assertThat(finding.kind()).isEqualTo(Kind.ASSERTION);
        assertThat(finding.message()).isEqualTo(message);
    }

    @Test
    void stepsOnAnObjectThatFailedToOpenAreSkipped() {
        assertThat(Played.of(OPEN
                                + steps(
                                        "allocation-fails",
                                        "endpoint: {name: ep, domain: dom, cq: cq}",
                                        SEND,
                                        "wait: ep",
                                        "close: ep"))
                        .story())
                .endsWith("fi_endpoint(ep)", "fi_av_open returns ENOMEM", "fi_close(cq)", "fi_close(dom)");
    }

    @Test
    void nothingLeaksWhereverAnAllocationFails() {
        Played.of(ENDPOINT + steps(SEND) + "faults: [allocation-fails: 2, peer-dies: remote]")
                .assertClean();
    }

    @Test
    void anEndpointWhoseEnableFailedIsOnlyClosed() {
        assertThat(Played.of(OPEN
                                + steps(
                                        "enable-fails",
                                        "endpoint: {name: ep, domain: dom, cq: cq, result: EADDRINUSE}",
                                        SEND,
                                        "close: ep"))
                        .story())
                .containsSequence("fi_enable returns EADDRINUSE", "fi_close(ep)");
    }

    @Test
    void aPostThatGetsEagainPollsAndRetries() {
        String full = "settings: {depth: 1}\n" + ENDPOINT
                + steps("send: {endpoint: ep, to: remote, count: 5}", "wait: {for: ep, result: ok}");
        assertThat(IntStream.range(0, 5).mapToObj(Played.of(full)::story))
                .allSatisfy(story -> assertThat(story).contains("gets completion for send5"))
                .anySatisfy(story -> assertThat(story).containsSequence("fi_send returns EAGAIN", "fi_cq_read(cq)"));
    }

    @Test
    void aPollerTellsTheOwnerAboutAnError() {
        String gateway = OPEN + """
                threads:
                  owner:
                    - endpoint: {name: ep, domain: dom, cq: cq}
                    - peer-dies: remote
                    - repeat:
                        times: 3
                        until-error: ep
                        steps:
                          - send: {endpoint: ep, to: remote, name: tx}
                          - wait: {for: tx, poll: false}
                    - if-error:
                        endpoint: ep
                        steps: [close: ep, endpoint: {name: ep, domain: dom, cq: cq}]
                  poller: [poll: {cq: cq, until: owner}]
                """;
        assertThat(Played.of(gateway).story())
                .containsSubsequence("gets EIO for owner.tx", "fi_close(ep)", "fi_endpoint(ep#2)")
                .containsOnlyOnce("fi_send(ep, 64, remote)");
        assertThat(Played.of(gateway.replace("peer-dies", "peer-restarts")).story())
                .contains("gets completion for owner.tx#3")
                .doesNotContain("fi_endpoint(ep#2)");
    }

    @Test
    void aContextMustOutliveItsCancelledOperation() {
        String start = ENDPOINT
                + steps("multi-receive: {endpoint: ep, name: rx, count: 2}", "poll: cq", "poll: cq", "cancel: rx");
        Played.of(start + steps("wait: {for: rx, result: ECANCELED}", "free: rx", "wait: {for: ep, result: ok}"))
                .assertClean();
        Finding finding = Played.of(start + steps("free: rx", "wait: rx")).firstFinding();
        assertThat(finding.kind()).isEqualTo(Kind.USE_AFTER_FREE);
        assertThat(finding.stack()).extracting(Frame::function).containsExactly("handle_completion");
    }

    @Test
    void anOwnerMayFreeWhatAPollerHasHandled() {
        Played.of(ENDPOINT + """
                        threads:
                          owner:
                            - buffer: {name: data, size: 64}
                            - send: {endpoint: ep, to: remote, name: tx, buffer: data}
                            - wait: {for: tx, poll: false}
                            - free: tx
                            - free: data
                          poller: [poll: {cq: cq, until: owner}]
                        """).assertClean();
    }

    @Test
    void waitingForAMessageThatNobodySendsIsAHang() {
        String receiver = ENDPOINT + steps("receive: ep", "wait: ep");
        assertThat(Played.of(receiver).firstFinding().kind()).isEqualTo(Kind.HANG);
        Played.of("peers: {remote: [send: ep]}\n" + receiver).assertClean();
    }

    @Test
    void twoIdlePollersDoNotKeepEachOtherAwake() {
        assertThat(Played.of(ENDPOINT + steps("receive: ep")
                                + "threads: {poller: {copies: 2, steps: [poll: {cq: cq, until: ep}]}}")
                        .firstFinding()
                        .kind())
                .isEqualTo(Kind.HANG);
    }

    @Test
    void threadsAndPeersReachTheObjectsOfEveryCopy() {
        Played.of("peers: {remote: [send: 'flow[*].ep']}\n" + OPEN + """
                        threads:
                          flow:
                            copies: 2
                            steps:
                              - cq: {name: rx, domain: dom}
                              - endpoint: {name: ep, domain: dom, tx-cq: cq, rx-cq: rx}
                              - receive: {endpoint: ep, name: frame}
                              - wait: {for: frame, poll: false, result: ok}
                          poller:
                            - poll: {cq: [cq, "flow[*].rx"], until: flow}
                            - close: flow[1].ep
                        teardown:
                          - close: flow[0].ep
                          - close: flow[*].rx
                        """).assertClean();
    }

    @Test
    void aThreadMayReopenWhatTheSetupNamed() {
        assertThat(Played.of(
                                ENDPOINT
                                        + "threads: {a: [repeat: {times: 2, steps: [close: ep, endpoint: {name: ep, domain: dom, cq: cq}]}]}")
                        .story())
                .contains("fi_close(a.ep#2)");
    }

    @Test
    void aPlainEndpointConnectsByItselfWhereThereIsNoOtherKind() {
        String connectedOnly = "settings: {endpoints: msg}\n" + ENDPOINT;
        assertThat(Played.of(connectedOnly + steps(SEND, SEND, "wait: ep")).story())
                .containsOnlyOnce("fi_connect(ep, remote)")
                .containsSubsequence("gets FI_CONNECTED for ep", "gets completion for send2", "fi_close(ep.eq)");
        Played.of(connectedOnly
                        + steps("peer-dies: remote", "send: {endpoint: ep, to: remote, result: ECONNREFUSED}", SEND))
                .assertClean();
    }

    @Test
    void aShutdownEventIsAnErrorOfItsEndpoint() {
        Played.of(OPEN
                        + steps(
                                "eq: eq",
                                "endpoint: {name: ep, domain: dom, cq: cq, eq: eq, type: msg, enable: false}",
                                "connect: {endpoint: ep, to: remote, wait: false}",
                                "poll: {eq: eq, until: ep}",
                                "wait: {for: ep, result: ok}",
                                "shutdown: ep",
                                "poll: {eq: eq}",
                                "wait: {for: ep, result: ESHUTDOWN}"))
                .assertClean();
    }

    @Test
    void aStepThatTheBuildLacksIsRefusedWithItsPlace() {
        assertThatThrownBy(() ->
                        Played.of("settings: {endpoints: msg}\n" + ENDPOINT + steps("receive: {endpoint: ep, tag: 1}")))
                .isInstanceOf(ScenarioException.class)
                .hasMessageStartingWith("app.yaml:9:5: this version of the fake model has no tagged messages.");
    }

    @Test
    void theSearchTakesEveryBranch() {
        Played played = Played.of("setup: [one-of: [signal: a, [signal: b, maybe: [signal: c]]]]");
        assertThat(IntStream.range(0, 60).mapToObj(played::story).distinct())
                .containsExactlyInAnyOrder(
                        List.of("signals a"), List.of("signals b"), List.of("signals b", "signals c"));
    }

    @Test
    void aSignalOrdersTwoThreads() {
        Played played = Played.of("threads: {a: [wait: go, signal: done], b: [sleep: 1ms, signal: go]}");
        for (int seed = 0; seed < 10; seed++) {
            assertThat(played.story(seed)).containsSubsequence("signals go", "signals done");
        }
    }

    @Test
    void mutexesTakenInOppositeOrdersDeadlock() {
        assertThat(Played.of("""
                        setup: [mutex: x, mutex: y]
                        threads:
                          a: [lock: {mutex: x, steps: [lock: {mutex: y, steps: []}]}]
                          b: [lock: {mutex: y, steps: [lock: {mutex: x, steps: []}]}]
                        """).firstFinding().kind()).isEqualTo(Kind.DEADLOCK);
    }

    @Test
    void aProvidersOwnStepsShareObjectsAndHaveResults() {
        String own = """
                threads:
                  maker: {copies: 2, steps: [make: w]}
                  user: [maybe: [], poke: {widget: "maker[1].w", after: maker, error: 16, result: EBUSY}]
                """;
        assertThat(Played.of(own).story()).endsWith("poked maker[1].w");
        assertThat(Played.of(own.replace("16", "5")).firstFinding().kind()).isEqualTo(Kind.ASSERTION);
        assertThat(Played.of("setup: [allocation-fails, make: w, poke: w]").story())
                .containsExactly("make(w)");
    }
}
