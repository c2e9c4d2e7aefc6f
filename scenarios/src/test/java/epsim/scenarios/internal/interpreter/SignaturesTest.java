package epsim.scenarios.internal.interpreter;

import static epsim.scenarios.internal.interpreter.Played.ENDPOINT;
import static epsim.scenarios.internal.interpreter.Played.OPEN;
import static epsim.scenarios.internal.interpreter.Played.steps;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.Options;
import epsim.core.Simulator;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Different failures have different signatures, and one failure has the same in every run. */
class SignaturesTest {
    private static final String RECEIVE = "receive: {endpoint: ep, name: r}";

    @Test
    void aMisuseIsItsRuleAndStep() {
        assertThat(
                        particulars(
                                ENDPOINT
                                        + steps(
                                                "buffer: {name: b, size: 64}",
                                                "one-of: [[close: ep, close: ep], [close: ep, close: ep], [{receive: {endpoint: ep, buffer: b}}, free: b]]")))
                .containsExactlyInAnyOrder("rule C0 @ close: ep #2", "rule C0 @ close: ep #4", "rule C10 @ free: b");
    }

    @Test
    void aBreachIsItsRuleInWhicheverStep() {
        assertThat(particulars("settings: {refuses: false}\n" + ENDPOINT
                        + steps("one-of: [close: cq, close: cq, close: dom]")))
                .containsExactlyInAnyOrder("rule C2 @ ", "rule C1 @ ");
    }

    @Test
    void aHangIsWhatWasAwaitedAndWhy() {
        assertThat(particulars(ENDPOINT + steps(RECEIVE, "one-of: [wait: r, {poll: {cq: cq, until: r}}]")))
                .containsExactlyInAnyOrder(
                        "awaits a receive for which no peer has sent a message @ wait: r",
                        "awaits a receive for which no peer has sent a message @ poll: {cq: cq, until: r}");
        assertThat(particulars(ENDPOINT + steps("close: {object: cq, retry: true}")))
                .singleElement()
                .asString()
                .startsWith("awaits the close of a CQ that an open object still depends on");
    }

    @Test
    void aThreadThatWaitsForAStuckOneIsNotBlamedAndOneHangHidesNoOther() {
        String threads = """
                threads:
                  victim: [wait: go]
                  a: [{receive: {endpoint: ep, name: r}}, wait: r, signal: go]
                  b: [{receive: {endpoint: ep, name: s}}, wait: s]
                """;
        assertThat(new Simulator(Played.of(ENDPOINT + threads).program(), Options.defaults())
                        .run(1)
                        .findings())
                .extracting(Finding::thread)
                .containsExactly("a", "b");
    }

    @Test
    void wrongResultsDoubleFreesAndDeadlocksOfTheApplicationAreKnownByTheirStep() {
        assertThat(particulars(ENDPOINT + steps("one-of: [close: cq, close: dom]")))
                .containsExactlyInAnyOrder(
                        "the close of a CQ returns EBUSY @ close: cq",
                        "the close of a domain returns EBUSY @ close: dom");
        assertThat(particulars(OPEN
                        + steps(
                                "buffer: {name: a, size: 8}",
                                "buffer: {name: b, size: 8}",
                                "one-of: [[free: a, free: a], [free: b, free: b]]")))
                .containsExactlyInAnyOrder(" @ free: a #2", " @ free: b #2");
        assertThat(particulars(OPEN + steps("mutex: m", "lock: {mutex: m, steps: [{lock: {mutex: m, steps: []}}]}")))
                .singleElement()
                .asString()
                .startsWith("the thread holds the lock itself @ lock")
                .endsWith("#2");
    }

    @Test
    void framesOfTheApplicationHaveTheirLineAndSignaturesDoNot() {
        String freesTwice = OPEN + steps("buffer: {name: b, size: 8}", "free: b", "free: b");
        Finding finding = Played.of(freesTwice).trace(1).outcome().findings().get(0);
        Finding moved = Played.of("# A comment\n" + freesTwice).firstFinding();
        int line = finding.step().orElseThrow().line();

        assertThat(lineOf(finding.stack())).isEqualTo(line);
        assertThat(lineOf(finding.freedAt().orElseThrow().stack())).isEqualTo(line - 1);
        assertThat(lineOf(finding.allocatedAt().orElseThrow().stack())).isEqualTo(line - 2);
        assertThat(lineOf(moved.stack())).isEqualTo(line + 1);
        assertThat(moved.signature()).isEqualTo(finding.signature());
        assertThat(new Finding.Signature(finding.kind(), finding.stack()).covers(finding.signature()))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                // The AV that comes with the endpoint.
                "{a: [{send: {endpoint: ep, to: remote}}], b: [close: ep]}",
                // A close that had to be refused when it began.
                "{a: [{close: {object: cq, result: any}}], b: [close: ep], c: [poll: cq]}",
                "{a: [{close: {object: cq, result: any}}], b: [close: ep, {close: {object: cq, result: any}}]}",
                // Objects that another thread reaches only through an operation.
                "{a: [{cq: {name: q, domain: dom}}, {endpoint: {name: e, domain: dom, cq: q}}, {receive: {endpoint: e, name: r}}, close: e, close: q], b: [cancel: a.r, wait: a.r]}"
            })
    void aCloseThatOverlapsACallIsMisuseAndNothingElse(String threads) {
        assertThat(signatures(ENDPOINT + "threads: " + threads + "\n"))
                .isNotEmpty()
                .allSatisfy(signature -> assertThat(signature.detail()).isEqualTo("rule C0"));
    }

    @Test
    void aCloseThatIsSureToBeRefusedMayOverlapOtherCalls() {
        Played.of(
                        ENDPOINT
                                + "threads: {a: [{close: {object: cq, result: EBUSY}}], b: [poll: cq, {close: {object: cq, result: EBUSY}}]}\n")
                .assertClean();
    }

    @Test
    void aLongLoopThatNeverReachesTheSchedulerEnds() {
        String loop = OPEN + steps("repeat: {times: 1000000, steps: [{repeat: {times: 1000000, steps: [%s]}}]}");
        Played.of(loop.formatted("")).assertClean();
        for (String idle : List.of("poll: cq", "maybe: []", "allocation-fails")) {
            assertThat(new Simulator(
                                    Played.of(loop.formatted(idle)).program(),
                                    Options.defaults().withStepLimit(5000))
                            .run(1)
                            .hitStepLimit())
                    .as(idle)
                    .isTrue();
        }
    }

    private static int lineOf(List<Frame> stack) {
        return stack.get(0).step().orElseThrow().line();
    }

    private static List<String> particulars(String scenario) {
        return signatures(scenario).stream()
                .map(signature -> signature.detail() + " @ " + signature.step())
                .toList();
    }

    private static List<Finding.Signature> signatures(String scenario) {
        Simulator simulator =
                new Simulator(Played.of(scenario).program(), Options.defaults().withMemory(Options.Memory.ASAN));
        return LongStream.range(0, 100)
                .mapToObj(simulator::run)
                .flatMap(outcome -> outcome.findings().stream())
                .map(Finding::signature)
                .distinct()
                .toList();
    }
}
