package epsim.explore.internal.models.ownsteps;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding;
import org.junit.jupiter.api.Test;

final class Psm3Test {
    private static final String OPEN = "setup: [open-cq: cq, open-endpoint: {name: ep, tx-cq: cq, rx-cq: cq}, ";
    private static final String ARRAYS = "context-array: tx, context-array: rx, connect: ep";
    private static final String SERVER = ", send-tagged: {endpoint: ep, contexts: tx}, wait-sends: ep]";
    private static final String CLIENT = ", remote-sends: ep, receive-tagged: {endpoint: ep, tag: 10}]";
    private static final String FATAL_HISTORY =
            "leave-holes: {size: 24, count: 2}, leave-holes: 104, leave-holes: 1500, ";

    @Test
    void oneHistoryAbortsTheSenderEveryTimeAndNeverTheReceiver() {
        assertThat(glibc(OPEN + FATAL_HISTORY + ARRAYS + SERVER).findings(10))
                .hasSize(10)
                .allMatch(finding -> finding.message().contains("munmap_chunk(): invalid pointer"));
        glibc(OPEN + FATAL_HISTORY + ARRAYS + CLIENT).assertClean(30);
    }

    @Test
    void whereTheArraysAreNeighboursOnlyAsanSeesTheWrite() {
        glibc(OPEN + ARRAYS + SERVER).assertClean(30);
        assertThat(Runs.of("psm3", "memory: asan", OPEN + ARRAYS + SERVER).findings(1))
                .extracting(Finding::kind)
                .containsExactly(Finding.Kind.OUT_OF_BOUNDS);
    }

    @Test
    void anEleventhSlotIsEnough() {
        Runs.varied("psm3-tagged-peek-close", "slots: 10", "slots: 11").assertClean(200);
    }

    @Test
    void anAliasKeepsItsEndpointOpen() {
        Runs.of(
                        "psm3",
                        "with-fixes: [alias-close-frees]",
                        OPEN + "open-alias: {name: alias, endpoint: ep}, close-endpoint: {endpoint: ep, result: EBUSY},"
                                + " close-endpoint: alias, close-endpoint: {endpoint: ep, result: ok}]")
                .assertClean(1);
    }

    @Test
    void theBackportGaveTheTableOfNicsItsLockBeforeTheMainBranchDid() {
        assertThat(Runs.varied("psm3-connect-during-close", "seeds: 1000", "").findings(300))
                .isNotEmpty();
        Runs.varied("psm3-connect-during-close", "version: 2.1.0", "version: 2.2.0")
                .assertClean(300);
    }

    @Test
    void eitherTheEndpointOrTheCqMayBeTheLastToHoldTheContext() {
        Runs.of("psm3", OPEN + "one-of: [[close-cq: cq, close-endpoint: ep], [close-endpoint: ep, close-cq: cq]]]")
                .assertClean(30);
    }

    @Test
    void peekingForAMessageThatNeverComesIsAHang() {
        Runs runs = Runs.of(
                "psm3", OPEN + "remote-sends: ep, receive-tagged: {endpoint: ep, tag: 11, peek: true, retry: true}]");

        assertThat(runs.findings(1)).extracting(Finding::kind).containsExactly(Finding.Kind.HANG);
    }

    private static Runs glibc(String setup) {
        return Runs.of("psm3", "memory: glibc", setup);
    }
}
