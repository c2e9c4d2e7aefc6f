package epsim.explore.internal.models.ownsteps;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;

final class UctTest {
    private static final String SLOW = "ucx-tag-offload-unexpected";
    private static final String STALLED = "ucx-tag-offload-unexpected-stalled";
    private static final String PROMPT = "settings: {device: prompt, tag-list-size: 1}";

    @Test
    void aPromptDeviceAlwaysMatches() {
        Runs.varied(SLOW, "device: slow", "device: prompt").assertClean(100);
    }

    @Test
    void withImmediateDataTheMissIsOnlyAFailedTest() {
        assertThat(Runs.varied(SLOW, "protocol: short", "protocol: bcopy").findings(300))
                .isNotEmpty()
                .allMatch(finding -> finding.kind() == Finding.Kind.ASSERTION);
    }

    @Test
    void stalledFirmwareCostsEachDestroyCommandATimeOutAndASlot() {
        List<String> log = Runs.varied(STALLED, "seeds: 20", "seeds: 1").notes().stream()
                .filter(note -> note.startsWith("dmesg"))
                .toList();

        assertThat(log).hasSize(8);
        for (int slot = 0; slot < log.size(); slot++) {
            assertThat(log.get(slot))
                    .startsWith("dmesg at " + 65.5 * (slot + 1) + " s: cmd[" + slot + "]: ")
                    .contains(slot % 4 == 0 ? "DESTROY_MKEY" : "DESTROY_QP");
        }
    }

    @Test
    void waitingForTheAppendOfAStalledDeviceFailsTheTest() {
        assertThat(Runs.varied(STALLED, "seeds: 20", "with-fixes: [wait-for-append]")
                        .findings(1))
                .extracting(Finding::kind)
                .containsExactly(Finding.Kind.ASSERTION);
    }

    @Test
    void aCrashAlsoEndsTheWaitOfAnotherThread() {
        assertThat(Runs.of("uct", PROMPT, """
                        setup:
                          - prepare-receive: never-posted
                        threads:
                          waiter:
                            copies: 2
                            steps:
                              - expect-receive: never-posted
                          sender:
                            steps:
                              - send-eager: never-posted
                        """).findings(20))
                .extracting(Finding::kind)
                .containsOnly(Finding.Kind.NULL_DEREFERENCE);
    }

    @Test
    void firmwareMayAlsoHangDuringAnOrderlyClose() {
        assertThat(Runs.of("uct", "setup: [firmware-hangs]").findings(1))
                .isNotEmpty()
                .allMatch(finding -> finding.kind() == Finding.Kind.LEAK);
    }

    @Test
    void anEntryIsFreeAgainAfterItsMatchOrCancellation() {
        Runs.of("uct", PROMPT, """
                        setup:
                          - repeat:
                              times: 2
                              steps:
                                - prepare-receive: first
                                - prepare-receive: second
                                - post-receive: {receive: first, result: ok}
                                - post-receive: {receive: second, result: -21}
                                - send-eager: first
                                - expect-receive: first
                                - post-receive: {receive: second, result: ok}
                                - cancel-receive: {receive: second, result: ok}
                                - expect-receive: {receive: second, as: cancelled}
                        """).assertClean(30);
    }

    @Test
    void aTagCannotMatchWhileSoftwareHasNotSeenAnUnexpectedMessage() {
        Runs.of("uct", PROMPT, """
                        setup:
                          - prepare-receive: {name: early, tag: 1}
                          - prepare-receive: {name: posted, tag: 2}
                          - send-eager: {receive: early, protocol: bcopy}
                          - sleep: 1s
                          - post-receive: posted
                          - send-eager: {receive: posted, protocol: bcopy}
                          - expect-receive: {receive: posted, as: unexpected}
                        """).assertClean(30);
    }
}
