package epsim.upstream.internal.record.script;

import static epsim.upstream.internal.record.script.Tape.AV;
import static epsim.upstream.internal.record.script.Tape.CQ;
import static epsim.upstream.internal.record.script.Tape.DOMAIN;
import static epsim.upstream.internal.record.script.Tape.EP;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import epsim.models.fabric.Errno;
import epsim.scenarios.internal.language.Allowance;
import epsim.upstream.internal.record.log.Callers;
import epsim.upstream.internal.record.log.Flag;
import epsim.upstream.internal.record.log.Kind;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** One thread's loops, and what its peers must do. */
class FoldingTest {
    private final Tape tape = new Tape();

    private void exchange(int times) {
        for (int round = 0; round < times; round++) {
            tape.post(Kind.RECEIVE, 1);
            tape.post(Kind.SEND, 2);
            tape.complete(2);
            tape.complete(1);
        }
    }

    @Test
    void onlyARequestThatHadNoEndpointBecomesAReject() {
        long eq = tape.call(Kind.OPEN_EQ, 0);
        long listener = tape.call(Kind.OPEN_LISTENER, 0, it -> it.context = 77);
        tape.call(Kind.BIND, listener, it -> it.other = eq);
        tape.call(Kind.LISTEN, listener);
        for (long handle : List.of(5L, 6L)) {
            tape.call(Kind.REQUESTED, eq, it -> {
                it.context = 77;
                it.address = handle;
            });
        }
        long endpoint = tape.call(Kind.OPEN_ENDPOINT, Tape.DOMAIN, it -> it.address = 5, Flag.CONNECTS);
        tape.call(Kind.CLOSE, endpoint);
        tape.call(Kind.REJECT, listener, it -> it.address = 5);
        tape.call(Kind.REJECT, listener, it -> it.address = 6);

        assertThat(tape.text())
                .containsOnlyOnce("- reject: ")
                .doesNotContain("times: 2\n      steps:\n        - reject");
    }

    @Test
    void aLoopBecomesARepeatAndItsPollsAWait() {
        exchange(10);

        assertThat(tape.clean()).contains("- send: {to: ep, count: 10}").endsWith("""
              - repeat:
                  times: 10
                  steps:
                    - receive: {endpoint: ep, name: rx}
                    - send: {endpoint: ep, to: peer, name: tx}
                    - wait: [tx, rx]
            allow:
              - kind: hang
                message: "a receive whose sender has died"
            """);
    }

    @Test
    void theWaitForADeadPeersMessageIsAllowedAndNoOtherHang() {
        exchange(2);
        String text = tape.text();
        Allowance.Described allowed =
                (Allowance.Described) Iterables.getOnlyElement(Tape.load(text).allow());

        assertThat(Tape.findingsOf(text + "faults: [peer-dies: peer]"))
                .isNotEmpty()
                .allMatch(allowed.failure()::matches);
        assertThat(Tape.findingsOf(text.replace("to: ep, count: 2", "to: ep")))
                .isNotEmpty()
                .noneMatch(allowed.failure()::matches);
    }

    @Test
    void aLongLoopIsShortenedOnBothSides() {
        exchange(500);

        assertThat(tape.clean()).contains("times: 16", "count: 16", "968 calls like those shown are left out");
    }

    @Test
    void loopsNest() {
        for (int round = 0; round < 3; round++) {
            exchange(4);
            tape.post(Kind.SEND, 0, Flag.INJECT, Flag.SILENT);
        }

        assertThat(tape.clean()).containsSubsequence("times: 3", "times: 4", "inject: true");
    }

    @Test
    void postsThatAreWaitedForTogetherGetACount() {
        LongStream.rangeClosed(1, 5).forEach(context -> tape.post(Kind.SEND, context));
        LongStream.of(3, 1, 2, 4).forEach(tape::complete);

        assertThat(tape.clean()).endsWith("""
              - send: {endpoint: ep, to: peer, count: 4, name: tx}
              - send: {endpoint: ep, to: peer}
              - wait: tx
            """);
    }

    @Test
    void tagsThatCountUpAreRenumbered() {
        for (long tag : LongStream.range(0, 200).toArray()) {
            tape.call(Kind.RECEIVE, EP, it -> it.value = -tag, Flag.TAGGED);
            tape.complete(0);
        }

        assertThat(tape.clean()).contains("Tags are renumbered", "times: 16", "tag: 1,");
    }

    @Test
    void anEndpointThatIsReopenedKeepsItsName() {
        for (int round = 0; round < 4; round++) {
            long endpoint = tape.endpoint();
            tape.call(Kind.SEND, endpoint, it -> it.context = 1);
            tape.complete(1);
            tape.call(Kind.CLOSE, endpoint);
        }

        assertThat(tape.text()).containsSubsequence("times: 4", "name: ep2", "- close: ep2");
    }

    @Test
    void aMessageDoesNotComeBeforeTheCancelOfAReceiveThatItWouldFill() {
        tape.post(Kind.RECEIVE, 1);
        tape.call(Kind.CANCEL, EP, it -> it.context = 1);
        tape.complete(1, Errno.ECANCELED.result());
        exchange(1);

        assertThat(tape.clean())
                .containsSubsequence("- wait: reached", "- send: ep", "- cancel: rx", "- signal: reached");
    }

    @Test
    void aTaggedReceiveThatGotNothingTakesNoOthersMessage() {
        tape.post(Kind.RECEIVE, 1, Flag.TAGGED);
        tape.post(Kind.RECEIVE, 2, Flag.TAGGED);
        tape.complete(2);

        assertThat(tape.clean()).contains("tag: 1}  # another tag");
    }

    @Test
    void aMessageDoesNotHoldUpTheAnswerToARead() {
        tape.post(Kind.READ, 1);
        tape.complete(1);
        exchange(1);

        assertThat(tape.clean()).containsSubsequence("- wait: reached", "- receive:", "- signal: reached");
    }

    @Test
    void aReceiveThatFailedOrMayNotFillIsWaitedForOnlyAWhile() {
        tape.call(Kind.RECEIVE, EP, it -> it.size = 4096, Flag.MULTI_RECEIVE);
        tape.complete(0);
        tape.post(Kind.RECEIVE, 1, Flag.TAGGED);
        tape.complete(1, Errno.ENOTCONN.result());

        assertThat(tape.clean())
                .contains("- wait: {for: multi, timeout: 200ms}", "{for: rx, timeout: 200ms}", "errors: ENOTCONN");
    }

    @Test
    void aClaimGoesByTheNameOfItsPeek() {
        tape.post(Kind.RECEIVE, 1, Flag.TAGGED, Flag.PEEK, Flag.CLAIM);
        tape.complete(1, Errno.ENOMSG.result());
        tape.post(Kind.RECEIVE, 1, Flag.TAGGED, Flag.PEEK, Flag.CLAIM);
        tape.complete(1);
        tape.post(Kind.RECEIVE, 1, Flag.TAGGED, Flag.CLAIM);
        tape.complete(1);

        assertThat(tape.clean())
                .containsSubsequence("tag: 0, name: peeked}", "then: claim", "- claim: claimed", "- wait: claimed");
    }

    @Test
    void theWritesOfAPeerGoToARegionAndAreCounted() {
        long region = tape.call(Kind.OPEN_REGION, DOMAIN, Flag.REMOTE);
        tape.complete(0, 0, Flag.REMOTE);
        tape.complete(0, 0, Flag.REMOTE);
        tape.call(Kind.CLOSE, region);

        assertThat(tape.clean()).contains("- write: {to: ep, region: mr, count: 2, data: true}", "remote-writes: 2");
    }

    @Test
    void aCounterIsWaitedForAsFarAsItsOperationsAreShown() {
        long counter = tape.call(Kind.OPEN_COUNTER, DOMAIN);
        long endpoint = tape.call(Kind.OPEN_ENDPOINT, DOMAIN);
        tape.call(Kind.BIND, endpoint, it -> it.other = CQ, Flag.TRANSMITS, Flag.RECEIVES);
        tape.call(Kind.BIND, endpoint, it -> it.other = AV);
        tape.call(Kind.BIND, endpoint, it -> it.other = counter, Flag.TRANSMITS);
        tape.call(Kind.ENABLE, endpoint);
        IntStream.range(0, 400).forEach(unused -> tape.call(Kind.SEND, endpoint, Flag.SILENT));
        tape.call(Kind.COUNTED, counter, it -> it.value = 400);

        assertThat(tape.text()).contains("count: 16", "value: 16", "FI_SELECTIVE_COMPLETION (400 times)");
    }

    @Test
    void aRefusedCloseIsExpectedAndOtherFailuresAreListed() {
        tape.call(Kind.CLOSE, CQ, it -> it.result = Errno.EBUSY.result());
        tape.call(Kind.SEND, EP, it -> it.result = Errno.EINVAL.result());
        tape.call(Kind.UNMODELLED, EP, it -> {
            it.name = "fi_atomic";
            it.value = 3;
        });

        assertThat(tape.text())
                .contains("- close: {object: cq, result: EBUSY}", "fi_call with EINVAL", "fi_atomic (3 times)");
    }

    @Test
    void aDomainThatWasRefusedItsCloseForNoReasonIsMarked() {
        LongStream.of(EP, Tape.AV, CQ).forEach(object -> tape.call(Kind.CLOSE, object));
        tape.call(Kind.CLOSE, DOMAIN, it -> it.result = Errno.EBUSY.result());

        assertThat(tape.clean()).endsWith("- close: cq\n  - close: dom  # failed in the recorded run\n");
    }

    @Test
    void aHugeProgramStillFitsAScenario() {
        for (long peer : LongStream.range(0, 4000).toArray()) {
            tape.call(Kind.SEND, tape.endpoint(), it -> it.address = peer);
        }

        assertThat(tape.clean().lines().count()).isLessThanOrEqualTo(150);
    }

    @Test
    void aFunctionsNameStaysInItsComment() {
        String text = tape.transcript(address -> List.of(
                        new Callers.Caller("fi_domain", "fi_domain.h:1"),
                        new Callers.Caller("f\nfaults: [x]\u2028", "a.c:1")))
                .text();

        assertThat(text).contains("- domain: dom  # f?faults: [x]? (a.c:1)");
    }
}
