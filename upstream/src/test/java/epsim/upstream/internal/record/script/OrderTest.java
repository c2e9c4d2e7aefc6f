package epsim.upstream.internal.record.script;

import static epsim.upstream.internal.record.script.Tape.AV;
import static epsim.upstream.internal.record.script.Tape.DOMAIN;
import static epsim.upstream.internal.record.script.Tape.EP;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import epsim.upstream.internal.record.log.Flag;
import epsim.upstream.internal.record.log.Kind;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** Which orders between threads a recording keeps. */
class OrderTest {
    private static final long THREAD_DOMAIN = 3;

    private Tape tape = new Tape();

    private void sendAndWait(long context) {
        tape.post(Kind.SEND, context);
        tape.complete(context);
    }

    @Test
    void anOrderThatCameByTimingIsLeftFree() {
        tape.in(1, 0);
        tape.poll();
        tape.in(0);
        tape.call(Kind.CLOSE, EP);

        assertThat(tape.text()).contains("main-thread:").doesNotContain("wait", "teardown");
    }

    @Test
    void whatFollowsAJoinIsTheTeardown() {
        tape.in(1, 0);
        tape.poll();
        tape.in(0, 1);
        tape.call(Kind.CLOSE, EP);

        assertThat(tape.clean()).endsWith("teardown:\n  - close: ep\n").doesNotContain("order kept");
    }

    @Test
    void anUnseenOrderThatTheContractNeedsIsKeptAndMarked() {
        tape.in(1, 0);
        tape.post(Kind.RECEIVE, 1);
        tape.call(Kind.OPEN_AV, DOMAIN);
        tape.in(2, 0);
        tape.call(Kind.CLOSE, EP);

        assertThat(tape.clean())
                .containsSubsequence(
                        "- receive: ep",
                        "- signal: reached",
                        "- wait: reached  # order kept as recorded",
                        "- close: ep");
    }

    @Test
    void aUseAfterACloseStaysAMisuse() {
        tape.in(1, 0);
        tape.call(Kind.CLOSE, EP);
        tape.in(2, 0);
        tape.post(Kind.SEND, 1);

        assertThat(tape.findings()).containsExactly(Finding.Kind.MISUSE);
    }

    @Test
    void aConditionBecomesASignalAndAnImpliedOneDoesNot() {
        tape.in(1, 0);
        sendAndWait(1);
        tape.in(2, 0, 1);
        sendAndWait(2);
        tape.in(3, 0, 1, 2);
        sendAndWait(3);
        tape.in(1);
        sendAndWait(1);

        assertThat(tape.clean())
                .containsOnlyOnce("- wait: reached")
                .containsOnlyOnce("- wait: thread2")
                .doesNotContain("order kept");
    }

    @Test
    void threadsThatShareACqAreCopiesWhoeverReadsWhose() {
        for (int thread = 1; thread <= 3; thread++) {
            tape.in(thread, 0);
            sendAndWait(thread);
            tape.post(Kind.SEND, thread);
        }
        LongStream.of(1, 2, 3).forEach(tape::complete);

        assertThat(tape.clean()).contains("copies: 3");
    }

    @Test
    void aPollerLastsUntilThoseThatItServesAreDone() {
        for (int round = 0; round < 3; round++) {
            tape.in(1, 0, 2);
            tape.post(Kind.SEND, 1);
            tape.in(2, round == 0 ? new int[] {0} : new int[0]);
            tape.complete(1);
        }
        tape.in(1, 2);
        tape.call(Kind.OPEN_AV, DOMAIN);
        tape.in(2);
        tape.poll();

        assertThat(tape.clean())
                .contains("times: 3", "- wait: {for: tx, poll: false}", "- poll: {cq: cq, until: thread}");
    }

    @Test
    void aLockOfTheProgramsOwnMakingBecomesAMutex() {
        twoSendersInOneDomain();

        assertThat(tape.clean()).contains("- mutex: mutex  # not seen in the program", "until: tx, mutex: mutex}");
    }

    @Test
    void callsThatDidOverlapStayAMisuse() {
        twoSendersInOneDomain();
        tape.call(Kind.OVERLAP, DOMAIN);

        assertThat(tape.findings()).containsExactly(Finding.Kind.MISUSE);
    }

    private void twoSendersInOneDomain() {
        tape = new Tape(THREAD_DOMAIN);
        for (int thread = 1; thread <= 2; thread++) {
            tape.in(thread, 0);
            sendAndWait(thread);
        }
    }

    @Test
    void callsInOneHoldingOfALockAreOneBlockAndLocksNestInOneOrder() {
        tape.in(1, 0);
        tape.locked(
                1,
                false,
                () -> tape.locked(2, false, () -> {
                    tape.post(Kind.RECEIVE, 1);
                    tape.post(Kind.RECEIVE, 2, Flag.TAGGED);
                }));
        tape.in(2, 0);
        tape.locked(2, false, () -> tape.locked(1, false, () -> tape.post(Kind.RECEIVE, 3)));

        assertThat(tape.clean())
                .containsPattern("- receive: ep\n +- receive: ")
                .containsSubsequence("mutex: mutex\n", "mutex: mutex2");
    }

    @Test
    void readersOfALockAreNotKeptApartUnlessSomeoneWrites() {
        for (int thread = 1; thread <= 2; thread++) {
            tape.in(thread, 0);
            tape.locked(1, true, tape::poll);
        }
        assertThat(tape.text()).doesNotContain("mutex");

        tape.in(0);
        tape.locked(1, false, () -> tape.call(Kind.CLOSE, EP));

        assertThat(tape.clean()).contains("# a read-write lock", "mutex: mutex}");
    }

    @Test
    void ofManyThreadsInARowTheFirstStayAndTheOneThatCloses() {
        for (int thread = 1; thread <= 400; thread++) {
            tape.in(thread, thread - 1);
            sendAndWait(1);
        }
        tape.call(Kind.CLOSE, EP);

        assertThat(tape.clean()).contains("thread17:", "- close: ep").doesNotContain("thread18");
    }

    @Test
    void receivesThatCouldStarveEachOtherKeepTheirOrder() {
        tape.in(1, 0);
        tape.post(Kind.RECEIVE, 1);
        tape.in(2, 0);
        tape.post(Kind.RECEIVE, 2);
        tape.in(1);
        tape.complete(1);
        assertThat(tape.clean()).contains("- receive: ep  # posted in the recorded order");

        tape.in(2);
        tape.complete(2);

        assertThat(tape.clean()).contains("copies: 2");
    }

    @Test
    void aQueueThatIsClosedIsNoLongerPolled() {
        long other = tape.call(Kind.OPEN_CQ, DOMAIN);
        tape.in(1, 0);
        tape.poll();
        tape.call(Kind.POLL, other);
        tape.in(0);
        tape.call(Kind.CLOSE, other);
        tape.call(Kind.REMOVE, AV);
        tape.in(1);
        tape.poll();

        assertThat(tape.clean())
                .containsSubsequence("- poll: [cq, cq2]", "- signal: reached", "- poll: {cq: cq, until: main-thread}");
    }
}
