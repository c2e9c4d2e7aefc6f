package epsim.triage.internal.match;

import com.google.common.collect.ImmutableMap;
import epsim.triage.internal.logs.LoggedStack;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * A frame, and how much it says about a bug.
 *
 * @param function as the log or the model spells it
 * @param key the same for all spellings of the function
 */
record ClassifiedFrame(String function, String key, Sort sort) {
    /** Only {@link #SPECIFIC} frames can make a match. The others can support one. */
    enum Sort {
        /** Tells of a failure that happened further out: {@code abort}, a signal frame, UCX's handler. */
        REPORTER,
        /** Where a thread sleeps or spins until another lets it go on. */
        WAIT,
        /** Allocators, lists, pools and the C library, which fail when their caller is wrong. */
        HELPER,
        /** API entries and progress loops, which nearly every stack passes through. */
        OUTER,
        SPECIFIC
    }

    private static final Pattern DECORATION =
            Pattern.compile("^(?:_+(?:GI_+|libc_|interceptor_(?:trampoline_)?)*|wrap_)|(?<=[a-z])_(?:inner)?$");

    /** Prefixes that upstream has renamed, old to new. The first that applies is used. */
    private static final ImmutableMap<String, String> RENAMED = ImmutableMap.<String, String>builder()
            .put("rxr_pkt_handle_send_error", "efa_rdm_pke_handle_tx_error")
            .put("rxr_release_tx_entry", "efa_rdm_txe_release")
            .put("rxr_pkt_entry_", "efa_rdm_pke_")
            .put("rxr_pkt_", "efa_rdm_pke_")
            .put("rxr_tx_entry_", "efa_rdm_txe_")
            .put("rxr_rx_entry_", "efa_rdm_rxe_")
            .put("rxr_op_entry_", "efa_rdm_ope_")
            .put("rxr_", "efa_rdm_")
            .put("rxm_conn_close", "rxm_close_conn")
            .put("fi_ibv_", "vrb_")
            .put("ucp_worker_set_ep_failed", "ucp_ep_set_failed")
            .buildOrThrow();

    private static final Pattern REPORTERS = Pattern.compile(LoggedStack.SIGNAL_FRAME
            + "|raise|gsignal|abort|killpg|restore_rt|sigtramp|kernel_rt_sigreturn|assert_fail\\w*|malloc_printerr"
            + "|ucs_(?:handle_error|error_freeze|error_signal_handler|debug_handle_error_signal|fatal_error_\\w+)");

    private static final Pattern WAITS = Pattern.compile("(?:lll_lock|futex|pthread_cond|epoll_p?)_?\\w*wait\\w*"
            + "|pthread_(?:mutex|spin)_lock\\w*|pthread_rwlock_\\w\\wlock\\w*|(?:clock_)?nanosleep|sched_yield|p?poll");

    private static final Pattern HELPERS = Pattern.compile("\\?\\?"
            // The C library, its loader, and the sanitizers.
            + "|(?:int_|tcache_|sys)?(?:[cm]alloc|realloc|c?free|memalign)(?:_(?:consolidate|check|chunk|merge_chunk))?"
            + "|posix_memalign|aligned_alloc|munmap_chunk|unlink_chunk|tcache_\\w+|message(?:_impl)?|m(?:un)?map"
            + "|(?:mem(?:cpy|move|set|cmp)|str(?:n?cpy|n?cmp|len|dup))(?:_\\w+)?|operator (?:new|delete).*"
            + "|(?:pthread|lll|futex|dl|asan|tsan|lsan|sanitizer)(?:_|::).*|syscall|tls_get_addr\\w*|update_get_addr"
            // Those of libfabric and UCX.
            + "|(?:[ds]list|fid_list|fastlock|ofi_(?:i?buf|bufpool|genlock|spin|mutex|atomic|cirque))_\\w+"
            + "|ofi_(?:mem|free)align|psm3_(?:[cm]alloc|free)_internal"
            + "|ucs_(?:(?:h?list|queue|mpool|spin|recursive_spin)_\\w+|[cm]alloc|free)");

    private static final Pattern OUTERS = Pattern.compile("fi_(?!opx_)\\w+|ofi_cq_(?:s?read(?:from)?|progress)"
            + "|uc[pt]_worker_progress|ucs_callbackq_(?:dispatch|slow_proxy)|opal_progress|P?MPI_\\w+"
            + "|ft_(?:close_fids|free_res)|main|start(?:_main\\w*|_call_main|_thread)?|clone3?");

    private static final Pattern PROGRESS_LOOPS =
            Pattern.compile("\\w+_(?:ep|cq|cntr|eq|iface|conn|cm)_(?:do_)?progress(?:_internal|_\\w*cyclic|_ll)?"
                    + "|\\w+_(?:run_progress|progress_all|auto_progress|cq_s?read(?:from)?|poll_ibv_cq)"
                    + "|(?:xnet|tcpx)_(?:progress|handle_events|run_ep)");

    static ClassifiedFrame of(String function) {
        String key = keyOf(function);
        return new ClassifiedFrame(function, key, sortOf(key));
    }

    boolean isSpecific() {
        return sort == Sort.SPECIFIC;
    }

    boolean isNamed() {
        return !key.equals(LoggedStack.UNKNOWN);
    }

    /** A provider's own loops can fail, so they are specific, but nearly every stack of that provider has them. */
    boolean isProgressLoop() {
        return PROGRESS_LOOPS.matcher(key).matches();
    }

    static String keyOf(String function) {
        String plain = DECORATION.matcher(function).replaceAll("");
        for (Map.Entry<String, String> rename : RENAMED.entrySet()) {
            if (plain.startsWith(rename.getKey())) {
                return rename.getValue() + plain.substring(rename.getKey().length());
            }
        }
        return plain;
    }

    private static Sort sortOf(String key) {
        if (REPORTERS.matcher(key).matches()) {
            return Sort.REPORTER;
        }
        if (WAITS.matcher(key).matches()) {
            return Sort.WAIT;
        }
        if (HELPERS.matcher(key).matches()) {
            return Sort.HELPER;
        }
        return OUTERS.matcher(key).matches() ? Sort.OUTER : Sort.SPECIFIC;
    }
}
