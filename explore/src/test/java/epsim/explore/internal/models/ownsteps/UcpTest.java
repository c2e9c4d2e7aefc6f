package epsim.explore.internal.models.ownsteps;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.core.Outcome;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The UCP model's promises, and the checker of the application's rules. Steps are separated by semicolons. */
class UcpTest {
    private static final int SEEDS = 20;
    private static final String OPEN =
            "init: ctx; worker-create: {name: w, context: ctx}; ep-create: {name: ep, worker: w, to: remote}; ";
    private static final String MULTI = "peers: [remote]\n"
            + "setup: [init: ctx, worker-create: {name: w, context: ctx, thread-mode: multi}, ep-create: {name: ep,"
            + " worker: w, to: remote}]";
    private static final String END = "; worker-destroy: w; cleanup: ctx";

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0", "1.11.0", "1.12.1", "1.15.0", "latest", "main"})
    void aCloseFlushesEveryLane(String version) {
        application(
                        "rkey-unpack: {name: key, ep: ep}; put: {rkey: key, result: ok}; rkey-destroy: key; " + sends(4)
                                + "ep-close: {ep: ep, result: ok}; request-wait: {request: last, result: ok}",
                        "version: " + version,
                        "settings: {lanes: 2}")
                .assertClean(SEEDS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0", "1.11.0", "1.12.1", "1.13.1", "latest"})
    void aForcedCloseCancelsWhatIsPending(String version) {
        application(
                        sends(4) + "ep-close: {ep: ep, force: true}; request-wait: {request: last, result: ECANCELED}",
                        "version: " + version)
                .assertClean(SEEDS);
    }

    @ParameterizedTest
    @CsvSource({"1.8.0, ETIMEDOUT", "1.11.0, ETIMEDOUT", "1.13.1, ETIMEDOUT", "1.14.0, ECONNRESET", "latest, ECONNRESET"
    })
    void operationsFailOnceTheErrorHandlerHasRun(String version, String error) {
        application(
                        "peer-dies: remote; " + sends(4) + "worker-progress: {worker: w, until-error: ep}; "
                                + "request-wait: {request: last, result: " + error + "}; "
                                + "tag-send: {ep: ep, result: " + error + "}; ep-close: ep",
                        "version: " + version)
                .assertClean(SEEDS);
    }

    @Test
    void aFlushWaitsForThePeerOnlyInLaterTcp() {
        String steps = "tag-send: ep; peer-dies: remote; ep-flush: {ep: ep, result: ok}";

        application(steps, "version: 1.11.0", "settings: {lanes: 1}").assertClean(SEEDS);
        assertThat(application(steps).findings(SEEDS)).hasSize(SEEDS).allMatch(UcpTest::isWrongResult);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0", "1.11.0", "1.13.1", "latest"})
    void aFlushWaitsForTheAnswerToAGet(String version) {
        // The get is cancelled by the close unless the flush has seen it through.
        application(
                        "rkey-unpack: {name: key, ep: ep}; get: {rkey: key, request: read}; ep-flush: ep;"
                                + " rkey-destroy: key; ep-close: {ep: ep, force: true}; request-wait: {request: read,"
                                + " result: ok}",
                        "version: " + version)
                .assertClean(SEEDS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0", "1.11.0", "1.12.1", "latest"})
    void anErrorHandlerMayCloseItsEndpointAndLaterStepsMakeNoCall(String version) {
        Runs.of(
                        "ucp",
                        "version: " + version,
                        MULTI.replace(
                                "remote}]",
                                "remote, on-error: close}, peer-dies: remote, "
                                        + "repeat: {times: 8, until-error: ep, steps: [tag-send: ep]}, "
                                        + "worker-progress: {worker: w, until-error: ep}, "
                                        + "ep-close: {ep: ep, result: [ETIMEDOUT, ECONNRESET]}]"),
                        "teardown: [worker-destroy: w, cleanup: ctx]")
                .assertClean(SEEDS);
    }

    @ParameterizedTest
    @CsvSource({"1.13.1, false, ok", "latest, true, ok", "latest, false, ECONNRESET"})
    void aPutEndsWhenItsPeerDiesAndASoftwareOneNeedsNoAnswer(String version, boolean software, String result) {
        application(
                        "rkey-unpack: {name: key, ep: ep}; put: key; ep-flush: ep; put: {rkey: key, request: p};"
                                + " peer-dies: remote; request-wait: {request: p, result: [ok, " + result
                                + "]}; worker-flush: w; rkey-destroy: key",
                        "version: " + version,
                        "settings: {lanes: 1, software-puts: " + software + "}")
                .assertClean(SEEDS);
    }

    @Test
    void ifErrorAndUntilErrorAskAUcpEndpoint() {
        String failure = "peer-dies: remote; worker-progress: {worker: w, until-error: ep}; ";
        String closes = "if-error: {endpoint: ep, steps: [ep-close: {ep: ep, force: true}]}; tag-send: ep";
        assertBreaks("U4", application(failure + closes));
        application(closes).assertClean(SEEDS);

        String closesInEachRound = "repeat: {times: 2, until-error: ep, steps: [ep-close: ep]}";
        application(failure + closesInEachRound).assertClean(SEEDS);
        assertBreaks("U4", application(closesInEachRound));
    }

    @Test
    void aCloseIsForcedIfErrorOnlyAfterAnError() {
        String close = "ep-close: {ep: ep, force-if-error: true, result: ok}";
        application(sends(4) + close + "; request-wait: {request: last, result: ok}")
                .assertClean(SEEDS);
        application("peer-dies: remote; worker-progress: {worker: w, until-error: ep}; " + close)
                .assertClean(SEEDS);
    }

    @ParameterizedTest
    @CsvSource({
        "false, false, receive",
        "true, false, receive",
        "true, true, receive",
        "true, false, release",
        "true, true, release"
    })
    void activeMessagesReachTheirHandlerAndLeaveNothingBehind(boolean keep, boolean isLong, String by) {
        String message = "peer-am-send: {from: remote, worker: w, id: 2, long: " + isLong + "}; ";
        application("am-handler: {worker: w, id: 2, keep: " + keep + "}; am-handler: w; " + message + message
                        + "am-send: {ep: ep, copy-header: true}; am-recv: {worker: w, by: " + by + "}")
                .assertClean(SEEDS);
    }

    @Test
    void anOldTableOfHandlersHasAnEvenNumberOfEntries() {
        String steps = "am-handler: w; peer-am-send: {from: remote, worker: w, id: 1}; "
                + "repeat: {times: 20, steps: [worker-progress: w]}";

        application(steps, "version: 1.16.0", "memory: asan").assertClean(SEEDS);
        assertThat(application(steps, "version: 1.17.0", "memory: asan").findings(SEEDS))
                .extracting(Finding::kind)
                .containsOnly(Finding.Kind.OUT_OF_BOUNDS);
    }

    @Test
    void anOldCleanupEndsEveryDiscardBeforeItDestroysAnyLane() {
        // The flush waits on the first lane only, so the second lane's discard must not keep the endpoint alive.
        String steps = "tag-send: ep; ep-flush: ep; tag-send: ep; ep-flush: {ep: ep, request: r}; "
                + "ep-close: {ep: ep, force: true}; request-free: r";

        assertThat(application(steps, "version: 1.12.0", "without-fixes: cleanup-destroys-lane-first", "memory: asan")
                        .findings(SEEDS))
                .extracting(Finding::kind)
                .containsOnly(Finding.Kind.USE_AFTER_FREE);
        application(steps, "version: 1.12.0", "memory: asan").assertClean(SEEDS);
    }

    @Test
    void aReleaseWithoutActiveMessagesRefusesThem() {
        assertBreaks("U16", application("am-send: ep", "version: 1.8.0"));
        application("am-send: ep", "version: 1.11.0").assertClean(SEEDS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.13.1", "latest"})
    void keepaliveSurvivesTheClosingOfTheEndpointUnderItsCursor(String version) {
        application(
                        "ep-create: {name: other, worker: w, to: remote, on-error: close}; am-send: other; "
                                + "ep-close: {ep: ep, force: true}; repeat: {times: 10, steps: [worker-progress: w]}",
                        "version: " + version,
                        "settings: {keepalive-rounds: 4, keepalive-num-eps: 1}",
                        "faults: [peer-dies: remote]")
                .assertClean(100);
    }

    @Test
    void aCancelledReceiveEndsAsCompletedOrAsCancelled() {
        String race = "tag-recv: {worker: w, request: r}; peer-tag-send: {from: remote, worker: w}; "
                + "worker-progress: w; request-cancel: r; request-wait: {request: r, result: ";

        application(race + "[ok, ECANCELED]}").assertClean(SEEDS);
        assertThat(application(race + "ok}").findings(SEEDS)).isNotEmpty();
        assertThat(application(race + "ECANCELED}").findings(SEEDS)).isNotEmpty();
    }

    @Test
    void onRcAFailureWithoutErrorHandlingIsFatal() {
        Runs runs = application(
                "ep-create: {name: bare, worker: w, to: remote, err-mode: none}; peer-dies: remote; tag-send: bare; "
                        + "ep-flush: bare",
                "version: 1.8.0");

        assertThat(runs.outcomes(SEEDS))
                .extracting(Outcome::exitReason)
                .allSatisfy(reason -> assertThat(reason).contains("fatal: send completion with error"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.8.0", "1.11.0", "1.12.1", "1.13.1", "latest"})
    void aFailedAllocationWhileOpeningLeavesNothingBehind(String version) {
        application("tag-send: ep", "version: " + version, "settings: {lanes: 2}", "faults: [allocation-fails]")
                .assertClean(100);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        U3  | ep-create: {name: e, worker: w, to: remote, err-mode: none}; ep-close: {ep: e, force: true} \
            | ep-create: {name: e, worker: w, to: remote, err-mode: none}; ep-close: e
        U4  | ep-close: ep; tag-send: ep | tag-send: ep; ep-close: ep
        U4  | ep-close: {ep: ep, request: r} | ep-close: {ep: ep, request: r}; request-free: r
        U8  | tag-recv: {worker: w, request: r}; request-cancel: r \
            | tag-recv: {worker: w, request: r}; request-cancel: r; request-wait: {request: r, result: ECANCELED}
        U9  | tag-send: {ep: ep, request: r}; request-free: r; request-wait: r \
            | tag-send: {ep: ep, request: r}; request-free: r
        U10 | tag-send: {ep: ep, request: r}; reuse-buffer: r \
            | tag-send: {ep: ep, request: r}; request-wait: r; reuse-buffer: r
        U12 | rkey-unpack: {name: k, ep: ep}; ep-close: ep; rkey-destroy: k \
            | rkey-unpack: {name: k, ep: ep}; rkey-destroy: k; ep-close: ep
        U12 | rkey-unpack: {name: k, ep: ep}; put: {rkey: k, request: r}; rkey-destroy: k \
            | rkey-unpack: {name: k, ep: ep}; put: {rkey: k, request: r}; worker-flush: w; rkey-destroy: k
        U13 | worker-create: {name: v, context: ctx}; worker-destroy: v; worker-progress: v \
            | worker-create: {name: v, context: ctx}; worker-progress: v; worker-destroy: v
        U15 | mem-map: {name: m, context: ctx} | mem-map: {name: m, context: ctx, allocate: true}; mem-unmap: m
        U15 | mem-map: {name: m, context: ctx}; rkey-unpack: {name: k, ep: ep}; get: {rkey: k, memory: m, request: r}; mem-unmap: m \
            | mem-map: {name: m, context: ctx}; rkey-unpack: {name: k, ep: ep}; get: {rkey: k, memory: m}; mem-unmap: m; rkey-destroy: k
        U13 | worker-create: {name: v, context: ctx} | worker-create: {name: v, context: ctx}; worker-destroy: v
        """)
    void aBreachNamesItsRuleAndItsLegalTwinIsSilent(String rule, String breach, String legal) {
        assertBreaks(rule, application(breach));
        application(legal).assertClean(SEEDS);
    }

    @Test
    void threadsKeepToTheWorkersMode() {
        String twoThreads = "threads: {user: {copies: 2, steps: [worker-progress: v]}}";
        String takingTurns = "threads: {user: {copies: 2, steps: [lock: {mutex: m, steps: [worker-progress: v]}]}}";

        assertBreaks("U14", shared("single", takingTurns));
        assertBreaks("U14", shared("serialized", twoThreads));
        shared("serialized", takingTurns).assertClean(SEEDS);
        shared("multi", twoThreads).assertClean(SEEDS);
    }

    @Test
    void workersOnSeveralThreadsNeedASharedContext() {
        String threads =
                "threads: {user: {copies: 2, steps: [worker-create: {name: w, context: c}, worker-destroy: w]}}";
        String teardown = "teardown: [cleanup: c]";

        assertBreaks("U14", Runs.of("ucp", "setup: [init: c]", threads, teardown));
        Runs.of("ucp", "setup: [init: {name: c, mt-workers-shared: true}]", threads, teardown)
                .assertClean(SEEDS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        U4  | tag-send: {ep: ep, request: r} | ep-close: ep
        U4  | ep-flush: {ep: ep, request: r} | ep-close: {ep: ep, force: true}
        U13 | worker-progress: w             | worker-destroy: w
        U13 | tag-send: ep                   | worker-destroy: w
        """)
    void anEndThatOverlapsACallIsMisuseWhicheverBeganFirst(String rule, String call, String end) {
        Runs runs = Runs.of(
                "ucp",
                MULTI,
                "threads: {user: [" + call + "], closer: [" + end + "]}",
                "teardown: [" + (rule.equals("U4") ? "worker-destroy: w, " : "") + "cleanup: ctx]");

        assertBreaks(rule, runs);
        assertThat(runs.findings(SEEDS))
                .extracting(Finding::message)
                .anyMatch(message -> message.contains("while another thread is in a call"))
                .anyMatch(message -> message.contains("after the application has ended it"));
    }

    @Test
    void anEndpointMayBeClosedWhileAnotherThreadWaitsForItsRequest() {
        Runs.of(
                        "ucp",
                        MULTI.replace("remote}]", "remote}, tag-send: {ep: ep, request: r}]"),
                        "threads: {user: [request-wait: r], closer: [ep-close: ep]}",
                        "teardown: [worker-destroy: w, cleanup: ctx]")
                .assertClean(SEEDS);
    }

    @Test
    void checkingARequestThatAnotherThreadCompletesIsNoRace() {
        Runs.of(
                        "ucp",
                        MULTI,
                        "threads:",
                        "  user: [rkey-unpack: {name: key, ep: ep}, put: key, rkey-destroy: key, ep-flush: ep]",
                        "  poller: [worker-progress: {worker: w, until: user}]",
                        "teardown: [worker-destroy: w, cleanup: ctx]")
                .withRaces()
                .assertClean(100);
    }

    private static void assertBreaks(String rule, Runs runs) {
        assertThat(runs.findings(SEEDS)).isNotEmpty().allSatisfy(finding -> {
            assertThat(finding.kind()).isEqualTo(Finding.Kind.MISUSE);
            assertThat(finding.message()).contains("rule " + rule + ":");
        });
    }

    private static boolean isWrongResult(Finding finding) {
        return finding.kind() == Finding.Kind.ASSERTION && finding.message().contains("ep-flush");
    }

    private static Runs shared(String mode, String threads) {
        return Runs.of(
                "ucp",
                "setup: [mutex: m, init: c, worker-create: {name: v, context: c, thread-mode: " + mode + "}]",
                threads,
                "teardown: [worker-destroy: v, cleanup: c]");
    }

    /** More sends than a lane takes at once, of which the request {@code last} is kept. */
    private static String sends(int count) {
        return "repeat: {times: " + (count - 1) + ", steps: [tag-send: {ep: ep, request: sent}, request-free: sent]}; "
                + "tag-send: {ep: ep, request: last}; ";
    }

    private static Runs application(String steps, String... keys) {
        String setup = Arrays.stream((OPEN + steps + END).split("; "))
                .map(step -> "\n  - " + step)
                .collect(Collectors.joining());
        return Runs.of("ucp", String.join("\n", keys), "peers: [remote]", "setup:" + setup);
    }
}
