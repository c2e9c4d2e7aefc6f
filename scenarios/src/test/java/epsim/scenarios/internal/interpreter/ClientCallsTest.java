package epsim.scenarios.internal.interpreter;

import static epsim.scenarios.internal.interpreter.Played.ENDPOINT;
import static epsim.scenarios.internal.interpreter.Played.OPEN;
import static epsim.scenarios.internal.interpreter.Played.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import epsim.core.Finding;
import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.Simulator;
import epsim.scenarios.internal.language.ScenarioException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The steps beyond sends and receives: injects, peeks, counters, listeners and timeouts. */
class ClientCallsTest {
    private static final String LISTENING = OPEN + steps("eq: eq", "listen: {name: server, eq: eq}");
    private static final String ACCEPTS =
            steps("endpoint: {name: ep, domain: dom, cq: cq, eq: eq, type: msg, listener: server}", "accept: ep");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        send: {data: true                      | fi_senddata(ep, 64, remote)
        send: {tag: 1, data: true, inject: true | fi_tinjectdata(ep, 64, remote)
        send: {delivery-complete: true         | fi_sendmsg(ep, 64, remote)
        send: {inject: true, size: 65          | fi_send(ep, 65, remote)
        write: {size: 8                        | fi_write(ep, 8, remote)
        write: {inject: true                   | fi_inject_write(ep, 64, remote)
        write: {inject: true, data: true, size: 1k | fi_writedata(ep, 1KiB, remote)
        """)
    void theKeysChooseTheFunction(String start, String call) {
        assertThat(Played.of(ENDPOINT + steps(start + ", endpoint: ep, to: remote}", "wait: ep"))
                        .story())
                .contains(call);
    }

    @Test
    void aModelThatOffersAllFeaturesIsAskedOnlyForThoseOfTheFirstRelease() {
        String all = "settings: {endpoints: unknown}\n" + ENDPOINT;

        Played.of(all + steps("read: {endpoint: ep, from: remote}")).assertClean();
        assertThatThrownBy(() -> Played.of(all + steps("write: {endpoint: ep, to: remote}")))
                .hasMessageContaining("has no RMA writes");
    }

    @Test
    void aClaimIsSkippedIfItsPeekFoundNothing() {
        assertThat(Played.of(ENDPOINT
                                + steps(
                                        "peek: {endpoint: ep, tag: 1, then: claim, name: p}",
                                        "claim: p",
                                        "wait: {for: p, result: ENOMSG}",
                                        "wait: {for: ep, result: ok}"))
                        .story())
                .containsOnlyOnce("fi_trecvmsg(ep, 0)")
                .doesNotContain("fi_trecvmsg(ep, 64)");
    }

    @Test
    void aWaitForAListEndsWithItsLastItemOrItsTimeout() {
        String posted =
                ENDPOINT + steps("send: {endpoint: ep, to: remote, name: s}", "receive: {endpoint: ep, name: r}");

        Played.of(posted + steps("wait: {for: [s, r], timeout: 1s, result: ETIMEDOUT}", "wait: {for: s, poll: false}"))
                .assertClean();
        assertThat(Played.of(posted + steps("wait: [s, r]")).firstFinding().kind())
                .isEqualTo(Finding.Kind.HANG);
    }

    @Test
    void aThreadThatWaitsForTwoThingsInVainIsReportedForBoth() {
        Played played = Played.of(
                ENDPOINT + steps("receive: {endpoint: ep, name: r}", "poll: {cq: cq, until: r, remote-writes: 1}"));

        assertThat(played.trace(0).outcome().findings())
                .extracting(Finding::detail)
                .containsExactly(
                        "awaits a receive for which no peer has sent a message",
                        "awaits the remote CQ data of a peer's write");
    }

    @Test
    void aTimeoutAlsoCoversWhatAnotherThreadNeverMakes() {
        Played.of(ENDPOINT + """
            threads:
              a: [wait: {for: [b.op, go], timeout: 1s, result: ETIMEDOUT}, signal: go]
              b: [wait: go, send: {endpoint: ep, to: remote, name: op}]
            """).assertClean();
    }

    @Test
    void aWaitOnACounterEndsWithAnErrorOrItsTimeout() {
        String counted = OPEN
                + steps(
                        "counter: {name: c, domain: dom}",
                        "endpoint: {name: ep, domain: dom, cq: cq, send-counter: c}");

        Played.of(counted + steps("counter-wait: {counter: c, value: 1, timeout: 1ms, result: ETIMEDOUT}"))
                .assertClean();
        Played.of(counted
                        + steps(
                                "peer-dies: remote",
                                "send: {endpoint: ep, to: remote}",
                                "counter-wait: {counter: c, value: 1, result: EAVAIL}"))
                .assertClean();
    }

    @Test
    void anOperationThatIsCountedWhileItsEntryIsReadStillEnds() {
        Program program = Played.of(OPEN
                        + steps(
                                "counter: {name: c, domain: dom}",
                                "endpoint: {name: ep, domain: dom, cq: cq, send-counter: c}",
                                "send: {endpoint: ep, to: remote, name: op}")
                        + """
                        threads:
                          counts: [counter-wait: {counter: c, value: 1}]
                          reads: [wait: op, wait: counts, wait: op, free: op]
                        """)
                .program();
        Simulator simulator = new Simulator(program, Options.defaults());

        assertThat(LongStream.range(0, 200).mapToObj(simulator::run)).allMatch(Outcome::isClean);
    }

    @Test
    void aListenerAnswersEveryRequestThatItHasRead() {
        Played played =
                Played.of("peers: {remote: {steps: [repeat: {times: 3, steps: [connect: server]}]}}\n" + LISTENING
                        + steps("reject: server") + ACCEPTS + steps("sleep: 1s", "poll: {eq: eq}", "close: server"));

        played.assertClean();
        assertThat(played.story())
                .containsSubsequence(
                        "fi_reject(server, remote)", "fi_accept(ep)", "fi_reject(server, remote)", "fi_close(server)");
    }

    @Test
    void aServerGivesUpOnAPeerThatDiesButNotOnOneThatNeverCalls() {
        Played.of("peers: {remote: {steps: [connect: server]}}\nfaults: [peer-dies: remote]\n" + LISTENING + ACCEPTS)
                .assertClean();
        assertThat(Played.of(LISTENING + ACCEPTS).firstFinding().message())
                .contains("a connection request that no peer makes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        send: {endpoint: ep, to: remote, inject: true, name: s}   | Remove 'name' or 'inject'
        send: {endpoint: ep, to: remote, vectored: true, data: true} | Remove 'vectored'
        accept: ep                                                | Give that endpoint a 'listener'
        endpoint: {name: e, domain: dom, cq: cq, listener: server} | Add 'type: msg'
        claim: p                                                  | 'then: claim'
        poll: {eq: eq, remote-writes: 1}                          | Add 'cq'
        """)
    void keysThatDoNotFitSayHowToMendThem(String step, String advice) {
        assertThatThrownBy(() -> Played.of(LISTENING
                        + steps(
                                "endpoint: {name: ep, domain: dom, cq: cq}",
                                "peek: {endpoint: ep, tag: 1, name: p}",
                                step)))
                .isInstanceOf(ScenarioException.class)
                .hasMessageContainingAll("app.yaml:11:", advice);
    }
}
