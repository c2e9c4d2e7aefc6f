package epsim.triage.internal.match;

import static epsim.triage.internal.match.SmallIndex.ALLOCATION;
import static epsim.triage.internal.match.SmallIndex.FREE;
import static epsim.triage.internal.match.SmallIndex.frames;
import static epsim.triage.internal.match.SmallIndex.useAfterFree;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding.Kind;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TriageTest {
    private static final String SEGFAULT = "Program received signal SIGSEGV, Segmentation fault.\n";

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            inlined frames missing   | ring_op_error ring_pkt_error ring_poll ring_ep_close fi_close main | strong double-unlink
            a frame the model lacks  | ring_op_error ring_pkt_error trace_shim ring_poll                  | strong double-unlink
            reporters on top         | raise abort __assert_fail ring_op_error ring_pkt_error             | strong double-unlink
            a handler on top         | wait4 attach ucs_error_signal_handler ring_op_error ring_poll      | strong double-unlink
            another variant          | ring_walk_ops ring_wait_send ring_ep_close fi_close                | strong double-unlink
            old spellings            | rxr_tx_entry_release.isra.0 rxr_ep_close fi_close                  | strong old-names
            a fault in the handler   | trace_next trace_print ucs_handle_error other_app                  | strong handler-fault
            a healthy handler        | trace_print ucs_handle_error other_app                             |
            a lock held by oneself   | __lll_lock_wait ofi_genlock_lock ring_rdm_close fi_close           | strong lock-left-held
            the same close, no lock  | ring_rdm_close fi_close                                            | weak lock-left-held
            one side of a deadlock   | pthread_spin_lock ring_enable ring_connect                         | weak lock-order
            a poll that may be fine  | ring_recv_progress ring_cq_progress fi_cq_read                     | weak lost-message
            the site alone           | ring_op_error app_cancel main                                      | weak double-unlink
            mostly other callers     | ring_op_error app_a app_b app_c ring_ep_close                      | weak double-unlink
            one call further out     | ring_pkt_error ring_poll ring_ep_close                             | weak double-unlink
            another site, same close | ring_flush_acks ring_wait_send ring_ep_close fi_close              |
            outer frames alone       | ofi_cq_readfrom fi_cq_read ucp_worker_progress fi_close main       |
            progress loops alone     | other_handler ring_cq_progress ofi_cq_readfrom fi_cq_read           |
            a loop that is the site  | ring_cq_progress ofi_cq_readfrom fi_cq_read                        |
            helpers alone            | dlist_remove app_drop fi_close main                                |
            a leak's stack, no leak  | ucs_malloc ring_set_failed ring_on_error                           |
            """)
    void weighsOneStack(String what, String stack, String expected) throws IOException {
        assertThat(matches(frames(stack))).isEqualTo(expected == null ? List.of() : List.of(expected));
    }

    @Test
    void tellsACrashFromASpinInTheSamePlace() throws IOException {
        String stack = frames("ring_walk_ops ring_cq_progress fi_cq_read");

        assertThat(matches(SEGFAULT + stack)).containsExactly("strong walk-freed-op");
        assertThat(matches(stack)).containsExactly("strong double-unlink", "weak walk-freed-op");
    }

    @Test
    void acceptsASampleFromInsideTheLoopOnlyOfAnInterruptedProcess() throws IOException {
        String stack = frames("ring_op_ready ring_walk_ops ring_wait_send ring_ep_close");

        assertThat(matches("Program received signal SIGINT, Interrupt.\n" + stack))
                .containsExactly("strong double-unlink");
        assertThat(matches(SEGFAULT + stack)).containsExactly("weak double-unlink");
    }

    @Test
    void matchesACrashInAProgressLoopOnlyWithItsFree() throws IOException {
        String loop = "pump_ep_do_progress pump_ep_progress ofi_cq_progress";
        KnownFailure failure = new KnownFailure(
                "closed",
                Kind.USE_AFTER_FREE,
                List.of(loop.split(" ")),
                List.of(FREE.split(" ")),
                List.of(),
                List.of());
        BugIndex index =
                new BugIndex(List.of(IndexBuilder.with(SmallIndex.INDEX.bugs().get(0), List.of(failure))));

        assertThat(matches(SEGFAULT + frames(loop), index)).isEmpty();
        assertThat(matches(frames("new_handler " + loop), index)).isEmpty();
        assertThat(matches(useAfterFree(loop, FREE, ALLOCATION), index)).containsExactly("strong walk-freed-op");
    }

    @Test
    void needsBothThreadsOfADeadlock() throws IOException {
        assertThat(matches(frames("pthread_spin_lock ring_fd_del ring_ep_close")
                        + frames("pthread_spin_lock ring_enable ring_connect")))
                .containsExactly("strong lock-order");
    }

    @Test
    void takesFreeAndAllocationAsSupportOnly() throws IOException {
        assertThat(matches(useAfterFree("ring_pkt_error ring_poll", FREE, ALLOCATION)))
                .containsExactly("strong double-unlink");
        assertThat(matches(useAfterFree("app_touch main", FREE, ALLOCATION))).containsExactly("weak double-unlink");
        assertThat(matches(useAfterFree("app_touch main", "free app_drop", ALLOCATION)))
                .isEmpty();
    }

    @Test
    void matchesALeakOnlyToALeak() throws IOException {
        String leak = "Direct leak of 8 byte(s) in 1 object(s) allocated from:\n";

        assertThat(matches(leak + frames("malloc ring_set_failed ring_on_error")))
                .containsExactly("strong leaked-argument");
        assertThat(matches(leak + frames("malloc ring_op_error ring_pkt_error")))
                .isEmpty();
    }

    @Test
    void matchesARecursionInAnyRotationButNotAnotherInterposers() throws IOException {
        assertThat(matches(frames("free update_get_addr __tls_get_addr track_block ".repeat(3))))
                .containsExactly("strong recursion");
        assertThat(matches(frames("free update_get_addr __tls_get_addr my_hook ".repeat(3))))
                .isEmpty();
    }

    @Test
    void readsTypedNamesInEitherDirection() throws IOException {
        assertThat(matches("ring_poll -> ring_pkt_error -> ring_op_error")).containsExactly("strong double-unlink");
    }

    @Test
    void putsFirstTheBugThatExplainsMostAndListsTheRest() throws IOException {
        Triage triage = SmallIndex.triage(SEGFAULT
                + frames("ring_walk_ops ring_cq_progress ofi_cq_readfrom fi_cq_read")
                + frames("ring_op_error ring_poll")
                + frames("ring_walk_ops ring_wait_send")
                + frames("app_idle main"));

        assertThat(triage.matches())
                .extracting(match -> match.bug().scenario())
                .containsExactly("double-unlink", "walk-freed-op");
        assertThat(triage.unexplained())
                .extracting(incident -> incident.stacks().get(0).functions().get(0))
                .containsExactly("app_idle");
    }

    private static List<String> matches(String log) throws IOException {
        return matches(log, SmallIndex.INDEX);
    }

    private static List<String> matches(String log, BugIndex index) throws IOException {
        return Triage.of(SmallIndex.read(log), index, List.of(), Optional.empty()).matches().stream()
                .map(match -> match.confidence() + " " + match.bug().scenario())
                .toList();
    }
}
