package epsim.upstream.internal.export;

import static epsim.upstream.internal.export.Targets.load;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.explore.internal.target.ScenarioTarget;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

/** The conformance suite must not excuse a real difference. These logs are made up, so no library is needed. */
class ComparisonTest {
    private static final ScenarioTarget SENDER = load("""
        format: 1
        provider: rxm
        peers: [remote]
        setup:
          - domain: dom
        threads:
          worker:
            - cq: {name: cq, domain: dom}
            - av: {name: av, domain: dom}
            - endpoint: {name: ep, domain: dom, cq: cq, av: av}
            - send: {name: op, endpoint: ep, to: remote, size: 64KiB}
            - wait: op
            - close: ep
            - close: av
            - close: cq
        teardown:
          - close: dom
        """);

    private static final String BEFORE_CLOSE = """
        main: fi_domain(dom) = 0
        worker: fi_cq_open(worker.cq) = 0
        worker: fi_endpoint(worker.ep) = 0
        worker: fi_enable(worker.ep) = 0
        worker: fi_send(worker.ep, 65536 bytes, remote, worker.op) = 0
        worker: gets completion for worker.op
        """;

    private static final String PASSES = BEFORE_CLOSE + """
        worker: fi_close(worker.ep) = 0
        worker: fi_close(worker.av) = 0
        worker: fi_close(worker.cq) = 0
        main: fi_close(dom) = 0
        round 1: passed
        """;

    private static final ModelRuns MODEL = new ModelRuns(SENDER);

    @Test
    void aRunLikeTheModelsIsTheSame() {
        assertThat(judge(PASSES)).isEqualTo(Verdict.SAME);
    }

    @Test
    void anotherResultOrCompletionInAThreadDiffers() {
        String refused = PASSES.replace("(worker.av) = 0", "(worker.av) = -16 (Device or resource busy)");
        String lost = PASSES.replace("worker: gets completion for worker.op\n", "");

        assertThat(List.of(refused, lost)).allSatisfy(log -> {
            assertThat(judge(log)).isEqualTo(Verdict.DIFFERENT);
            assertThat(explanations(log)).isEmpty();
        });
    }

    @Test
    void onlyALongSendMayBeCancelled() {
        String cancelled = PASSES.replace("gets completion", "gets error 125 (Operation canceled)");

        assertThat(judge(cancelled)).isEqualTo(Verdict.DIFFERENT);
        assertThat(explanations(cancelled)).containsExactly(KnownDifference.LONG_SEND_IS_CANCELLED);
        assertThat(explanations(cancelled.replace("65536 bytes", "64 bytes"))).isEmpty();
    }

    @Test
    void receivesAreSkippedOnlyIfOneEndpointHasBothKinds() {
        String directed = """
            format: 1
            provider: rxm
            peers: [remote]
            setup:
              - domain: dom
              - endpoint: {name: ep, domain: dom}
              - endpoint: {name: other, domain: dom}
              - receive: {endpoint: ep, from: remote}
            """;
        Predicate<String> skipped =
                more -> Skipped.applies(load(directed + more).resolved(), "2.6.0");

        assertThat(skipped)
                .accepts("  - receive: ep")
                .rejects("  - receive: other", "  - receive: {endpoint: ep, tag: 1}");
    }

    @Test
    void aPeersCrashExcusesOnlyWhatComesAfterIt() {
        String log = BEFORE_CLOSE + "remote: the peer itself crashed: Segmentation fault\nround 1: timed out\n";

        assertThat(judge(log)).isEqualTo(Verdict.DIFFERENT);
        assertThat(explanations(log)).containsExactly(KnownDifference.PEER_CRASHES);
        assertThat(explanations(log.replace("gets completion", "gets error 5 (Input/output error)")))
                .isEmpty();
    }

    @Test
    void aCrashAgreesOnlyWithOneInTheSameFunction() {
        String log = BEFORE_CLOSE + "steering: FAILURE null-dereference\n#0  0x1 in rxm_close_conn ()\n";
        Observation real = Observation.ofProgram(log);

        assertThat(judge(log)).isEqualTo(Verdict.DIFFERENT);
        assertThat(explanations(log)).isEmpty();
        assertThat(Verdict.of(real, crashingIn("rxm_close_conn", real))).isEqualTo(Verdict.SAME_CRASH);
        assertThat(Verdict.of(real, crashingIn("rxm_ep_do_progress", real))).isEqualTo(Verdict.DIFFERENT);
    }

    private static Observation crashingIn(String function, Observation like) {
        return new Observation(like.calls(), like.completions(), Observation.Ending.CRASH, List.of(function));
    }

    private static Verdict judge(String log) {
        return MODEL.judge(Observation.ofProgram(log));
    }

    private static List<KnownDifference> explanations(String log) {
        return Arrays.stream(KnownDifference.values())
                .filter(difference -> difference.explains(log, SENDER.resolved(), MODEL.made()))
                .toList();
    }
}
