package epsim.triage.internal.match;

import static epsim.triage.internal.match.SmallIndex.frames;
import static epsim.triage.internal.match.SmallIndex.useAfterFree;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.models.internal.catalogue.UpstreamFixes;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MistakeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            abort __assert_fail ofi_mutex_lock_noop ofi_genlock_lock rxm_ep_progress fi_cq_read app_poll | T2
            abort __assert_fail ofi_fastlock_acquire_noop rxm_ep_send fi_send app_send                   | T2
            abort __assert_fail ofi_mutex_lock_noop rxm_ep_close fi_close app_end                        | P3
            abort __assert_fail ofi_mutex_lock_noop rxm_cm_atomic_progress start_thread                  |
            ofi_mutex_lock_noop ofi_genlock_lock rxm_ep_progress fi_cq_read app_poll                     |
            abort __assert_fail ofi_mutex_lock rxm_ep_progress fi_cq_read app_poll                       |
            """)
    void blamesANoOpLockOnlyWhereTheApplicationCouldHaveSerialized(String stack, String rule) throws IOException {
        assertThat(rules(frames(stack))).isEqualTo(rule == null ? List.of() : List.of(rule));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fi_send app_send main                | free rxm_ep_close fi_close app_end                 | C0
            fi_close app_end main                | free rxm_ep_close fi_close app_end                 | C0
            fi_send rxm_ep_send fi_send app_send | free rxm_ep_close fi_close app_end                 |
            fi_send app_send main                | free xnet_ep_close fi_close rxm_close_conn app_end |
            rxm_ep_progress fi_cq_read app_poll  | free rxm_ep_close fi_close app_end                 |
            """)
    void blamesAClosedHandleOnlyIfTheApplicationClosedAndUsedIt(String use, String free, String rule)
            throws IOException {
        assertThat(rules(useAfterFree(use, free, "calloc rxm_endpoint")))
                .isEqualTo(rule == null ? List.of() : List.of(rule));
    }

    @Test
    void readsAnAssertionLineAlone() throws IOException {
        assertThat(rules("app: ./include/ofi_lock.h:1: ofi_mutex_lock_noop: Assertion `!lock->in_use' failed."))
                .containsExactly("T2");
        assertThat(rules("ucp_ep.c:1 Assertion `ucs_async_check_owner_thread(&(worker)->async)' failed"))
                .containsExactly("ucp-thread-mode");
        assertThat(rules("ucp_ep.c:1 Assertion `ep->refcount > 0' failed")).isEmpty();
    }

    @Test
    void blamesARequestOnlyWhenItsFreeFindsItReleased() throws IOException {
        String assertion = "ucp_request.c:1 Assertion `!(flags & UCP_REQUEST_FLAG_RELEASED)' failed\n";

        assertThat(rules(assertion + frames("ucs_fatal_error_format ucp_request_free app_end")))
                .containsExactly("ucp-request-free");
        assertThat(rules(assertion + frames("ucs_fatal_error_format ucp_ep_req_purge ucp_ep_close_nbx")))
                .isEmpty();
    }

    private static List<String> rules(String log) throws IOException {
        return Triage.of(SmallIndex.read(log), SmallIndex.INDEX, UpstreamFixes.all(), Optional.empty())
                .mistakes()
                .stream()
                .map(mistake -> mistake.rule().id())
                .toList();
    }
}
