package epsim.scenarios.internal.interpreter;

import static epsim.scenarios.internal.interpreter.Played.ENDPOINT;
import static epsim.scenarios.internal.interpreter.Played.OPEN;
import static epsim.scenarios.internal.interpreter.Played.steps;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.core.Finding.Kind;
import epsim.scenarios.internal.interpreter.contract.Rule;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Each rule has a scenario that breaks it, and a twin that differs in one place and keeps it. */
class ContractTest {
    private static final String SEND = "send: {endpoint: ep, to: remote}";
    private static final String RECEIVE = "receive: {endpoint: ep}";
    private static final String BUFFER = "buffer: {name: buf, size: 64}";
    private static final String SEND_BUFFER = "send: {endpoint: ep, to: remote, buffer: buf}";
    private static final String COUNTED = OPEN
            + steps("counter: {name: c, domain: dom}", "endpoint: {name: ep, domain: dom, cq: cq, send-counter: c}");
    private static final String CLAIMED = "peers: {remote: {steps: [send: {to: ep, tag: 1}]}}\n" + ENDPOINT
            + steps("sleep: 1s", "peek: {endpoint: ep, tag: 1, then: claim, name: p}");
    private static final String WRITTEN_TO = "peers: {remote: {steps: [write: {to: ep, region: mr, data: true}]}}\n"
            + ENDPOINT + steps(BUFFER, "mr: {name: mr, domain: dom, buffer: buf, remote: true}");
    private static final String CARELESS = "settings: {refuses: false}\n";

    /** Putting {@code mended} in the place of {@code wrong} makes the scenario clean. */
    private record Case(Rule rule, String scenario, String wrong, String mended) {}

    private static final List<Case> MISUSE = List.of(
            new Case(
                    Rule.O1,
                    OPEN + steps("endpoint: {name: ep, domain: dom, cq: cq, enable: false}", "sleep: 0", SEND),
                    "sleep: 0",
                    "enable: ep"),
            new Case(Rule.O1, OPEN + steps("endpoint: {name: ep, domain: dom, rx-cq: cq}", SEND), "rx-cq", "tx-cq"),
            new Case(
                    Rule.O3,
                    connected("connect: {endpoint: ep, to: remote, wait: false}", RECEIVE, SEND),
                    "false",
                    "true"),
            new Case(
                    Rule.O3,
                    "peers: [remote, other]\n" + connected("connect: {endpoint: ep, to: other}", SEND),
                    "to: other",
                    "to: remote"),
            new Case(
                    Rule.O4,
                    "peers: {remote: {steps: [connect: server]}}\n" + OPEN
                            + steps(
                                    "eq: eq",
                                    "listen: {name: server, eq: eq}",
                                    "endpoint: {name: ep, domain: dom, cq: cq, type: msg, listener: server}",
                                    "accept: ep",
                                    "accept: {endpoint: ep}"),
                    "accept: {endpoint: ep}",
                    "shutdown: ep"),
            new Case(Rule.M1, CLAIMED + steps("claim: p", "claim: {peek: p}"), "claim: {peek: p}", "wait: p"),
            new Case(Rule.M1, CLAIMED + steps("wait: p", "free: p", "claim: p"), "free: p", "sleep: 0"),
            new Case(Rule.M2, WRITTEN_TO.replace("region: mr", "region: mr, size: 65"), "65", "64"),
            new Case(
                    Rule.C6,
                    ENDPOINT
                            + steps(
                                    BUFFER,
                                    "mr: {name: mr, domain: dom, buffer: buf, endpoint: ep}",
                                    "sleep: 0",
                                    "close: ep"),
                    "sleep: 0",
                    "close: mr"),
            new Case(
                    Rule.C10,
                    COUNTED
                            + steps(
                                    BUFFER,
                                    SEND_BUFFER,
                                    SEND_BUFFER,
                                    "counter-wait: {counter: c, value: 1}",
                                    "free: buf"),
                    "value: 1",
                    "value: 2"),
            new Case(
                    Rule.C10,
                    ENDPOINT
                            + steps(
                                    BUFFER,
                                    "send: {endpoint: ep, to: remote, buffer: buf, inject: false}",
                                    "free: buf"),
                    "false",
                    "true"),
            new Case(
                    Rule.C11,
                    WRITTEN_TO + steps("sleep: 0", "free: buf"),
                    "sleep: 0",
                    "poll: {cq: cq, remote-writes: 1}"),
            new Case(
                    Rule.P5,
                    COUNTED + steps(SEND, "counter-wait: {counter: c, value: 1, blocking: true}"),
                    "name: c,",
                    "name: c, wait-object: true,"),
            new Case(Rule.C0, ENDPOINT + steps("close: ep", SEND), "close: ep", "wait: ep"),
            new Case(Rule.C0, ENDPOINT + steps("close: ep", "close: {object: ep}"), "object: ep", "object: cq"),
            new Case(Rule.C0, ENDPOINT + threads(SEND, "sleep: 0, close: ep"), "sleep: 0", "wait: a"),
            new Case(
                    Rule.C0,
                    ENDPOINT.replace("name: cq,", "name: cq, wait-object: true,")
                            + threads("poll: {cq: cq, blocking: true}", "close: ep, sleep: 1s, close: cq"),
                    "sleep: 1s",
                    "cq-signal: cq, wait: a"),
            new Case(
                    Rule.C7,
                    ENDPOINT
                            + steps(
                                    BUFFER,
                                    "mr: {name: mr, domain: dom, buffer: buf}",
                                    SEND_BUFFER,
                                    "sleep: 0",
                                    "close: mr"),
                    "sleep: 0",
                    "wait: ep"),
            new Case(Rule.C10, ENDPOINT + steps(BUFFER, SEND_BUFFER, "sleep: 0", "free: buf"), "sleep: 0", "close: ep"),
            new Case(Rule.C10, ENDPOINT + steps(BUFFER, "free: buf", SEND_BUFFER), "free: buf", "sleep: 0"),
            new Case(
                    Rule.C10,
                    ENDPOINT + steps(BUFFER, "receive: {endpoint: ep, buffer: buf}", SEND_BUFFER),
                    "receive: {",
                    "send: {to: remote, "),
            new Case(
                    Rule.C12,
                    ENDPOINT + steps(SEND, "remove-address: {av: ep, peer: remote}", "sleep: 0", SEND),
                    "sleep: 0",
                    "insert-address: {av: ep, peer: remote}"),
            new Case(
                    Rule.T2,
                    domain("threading: domain") + threads(SEND, "poll: cq"),
                    "threading: domain",
                    "threading: fid"),
            new Case(
                    Rule.T2,
                    domain("threading: domain")
                            + steps("mutex: m")
                            + threads("lock: {mutex: m, steps: [" + SEND + "]}", "poll: {cq: cq, until: a}"),
                    "until: a",
                    "until: a, mutex: m"),
            new Case(
                    Rule.T3,
                    domain("threading: completion")
                            + steps(
                                    "cq: {name: other, domain: dom}",
                                    "endpoint: {name: second, domain: dom, tx-cq: cq}")
                            + threads(SEND, "send: {endpoint: second, to: remote}"),
                    "tx-cq: cq",
                    "tx-cq: other"),
            new Case(Rule.T4, domain("threading: fid") + threads(RECEIVE, "receive: ep"), "receive: ep", SEND),
            new Case(Rule.T5, domain("threading: endpoint") + threads(SEND, RECEIVE), RECEIVE, "poll: cq"),
            new Case(
                    Rule.P2,
                    ENDPOINT + threads(SEND + ", wait: {for: ep, poll: false}", "sleep: 0"),
                    "sleep: 0",
                    "poll: {cq: cq, until: a}"),
            new Case(
                    Rule.P3,
                    domain("progress: control-unified") + threads("poll: cq", "close: ep"),
                    "control-unified",
                    "manual"),
            new Case(
                    Rule.P5,
                    ENDPOINT + steps(SEND, "poll: {cq: cq, blocking: true}"),
                    "name: cq,",
                    "name: cq, wait-object: true,"));

    private static final List<Case> BROKEN_PROMISES = List.of(
            refusal(Rule.C1, OPEN, "dom"),
            new Case(
                    Rule.W1,
                    CARELESS
                            + COUNTED.replace("name: c,", "name: c, wait-object: true,")
                            + steps(SEND, "counter-wait: {counter: c, value: 1, blocking: true}"),
                    CARELESS,
                    ""),
            refusal(Rule.C5, COUNTED, "c"),
            refusal(Rule.C3, "setup:\n" + steps("eq: eq", "listen: {name: server, eq: eq}"), "eq"),
            refusal(Rule.C2, ENDPOINT, "cq"),
            refusal(
                    Rule.C3,
                    OPEN + steps("eq: eq", "endpoint: {name: ep, domain: dom, cq: cq, eq: eq, type: msg}"),
                    "eq"),
            refusal(
                    Rule.C4,
                    OPEN + steps("av: {name: av, domain: dom}", "endpoint: {name: ep, domain: dom, cq: cq, av: av}"),
                    "av"));

    @TestFactory
    Stream<DynamicTest> aBreachByTheApplicationIsMisuse() {
        return tests(MISUSE, Kind.MISUSE);
    }

    @TestFactory
    Stream<DynamicTest> aBreachByTheProviderBreaksTheContract() {
        return tests(BROKEN_PROMISES, Kind.CONTRACT);
    }

    @Test
    void everyRuleHasACase() {
        assertThat(Stream.concat(MISUSE.stream(), BROKEN_PROMISES.stream()).map(Case::rule))
                // The fake provider keeps these, so CompletionAfterCloseTest and ByteCheckTest have their cases.
                .containsAll(EnumSet.complementOf(EnumSet.of(Rule.C8, Rule.D1, Rule.D2)));
    }

    @Test
    void anEndpointMayBeClosedWhileItsCqIsPolled() {
        Played.of(domain("threading: domain") + threads("poll: {cq: cq, until: b}", "close: ep"))
                .assertClean();
    }

    @Test
    void aCqIsNotReadBeforeAnEndpointIsEnabledOnIt() {
        assertThat(Played.of(OPEN + steps("poll: cq", "endpoint: {name: ep, domain: dom, cq: cq}", "poll: cq"))
                        .story())
                .containsOnlyOnce("fi_cq_read(cq)")
                .containsSubsequence("fi_enable(ep)", "fi_cq_read(cq)");
    }

    private static Stream<DynamicTest> tests(List<Case> cases, Kind kind) {
        return DynamicTest.stream(cases.stream(), each -> each.rule() + " unless " + each.mended(), each -> {
            Finding finding = Played.of(each.scenario()).firstFinding();
            assertThat(finding.message()).contains("rule " + each.rule() + ":");
            assertThat(finding.kind()).isEqualTo(kind);
            Played.of(each.scenario().replace(each.wrong(), each.mended())).assertClean();
        });
    }

    private static Case refusal(Rule rule, String opening, String object) {
        return new Case(
                rule, CARELESS + opening + steps("close: {object: " + object + ", result: EBUSY}"), CARELESS, "");
    }

    private static String connected(String... more) {
        return OPEN + steps("endpoint: {name: ep, domain: dom, cq: cq, type: msg}") + steps(more);
    }

    private static String domain(String attribute) {
        return ENDPOINT.replace("- domain: dom", "- domain: {name: dom, " + attribute + "}");
    }

    private static String threads(String first, String second) {
        return "threads:\n  a: [" + first + "]\n  b: [" + second + "]\n";
    }
}
