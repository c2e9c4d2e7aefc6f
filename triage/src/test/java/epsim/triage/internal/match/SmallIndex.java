package epsim.triage.internal.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import epsim.core.Finding.Kind;
import epsim.reports.internal.result.Remedy;
import epsim.triage.internal.logs.CrashLog;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An index of imaginary bugs, and logs to hold against it. Stacks are written with spaces, innermost first. */
final class SmallIndex {
    static final String FREE = "free ofi_bufpool_destroy ring_free_pools ring_ep_close fi_close";
    static final String ALLOCATION = "ofi_buf_alloc ring_alloc_op ring_send fi_send";

    static final BugIndex INDEX = new BugIndex(List.of(
            bug(
                    "walk-freed-op",
                    failure(Kind.USE_AFTER_FREE, "ring_walk_ops ring_cq_progress ofi_cq_readfrom fi_cq_read")),
            new KnownBug(
                    List.of("double-unlink", "double-unlink-minimal"),
                    "An op is unlinked twice",
                    "example/ring",
                    List.of(new Remedy.Fix(
                            "error-state", Optional.of("abc1234"), "A failed op is marked", List.of("1.2.1", "1.3.0"))),
                    List.of("1.2.1", "1.3.0"),
                    List.of(
                            new KnownFailure(
                                    "double-unlink",
                                    Kind.USE_AFTER_FREE,
                                    names(
                                            "dlist_remove ring_op_error ring_pkt_error ring_poll ring_wait_send ring_ep_close fi_close"),
                                    names(FREE),
                                    names(ALLOCATION),
                                    List.of()),
                            failure(Kind.SPIN, "ring_walk_ops ring_wait_send ring_ep_close fi_close"),
                            failure(Kind.SPIN, "ring_walk_ops ring_cq_progress ofi_cq_readfrom fi_cq_read"))),
            bug(
                    "lock-order",
                    failure(
                            Kind.DEADLOCK,
                            "fastlock_acquire ring_enable ring_connect",
                            "fastlock_acquire ring_fd_del ring_ep_close")),
            bug("lock-left-held", failure(Kind.DEADLOCK, "ofi_genlock_lock ring_rdm_close fi_close")),
            bug("lost-message", failure(Kind.HANG, "ring_recv_progress ring_cq_progress fi_cq_read")),
            bug("leaked-argument", failure(Kind.LEAK, "ucs_malloc ring_set_failed ring_on_error")),
            bug("old-names", failure(Kind.SEGFAULT, "efa_rdm_txe_release efa_rdm_ep_close fi_close")),
            bug(
                    "handler-fault",
                    failure(
                            Kind.SEGFAULT,
                            "trace_next trace_print ucs_handle_error ucs_error_signal_handler app_work")),
            bug(
                    "recursion",
                    failure(Kind.STACK_OVERFLOW, "__tls_get_addr track_block free update_get_addr ".repeat(4)))));

    private SmallIndex() {}

    static Triage triage(String log) throws IOException {
        return Triage.of(read(log), INDEX, List.of(), Optional.empty());
    }

    static CrashLog read(String log) throws IOException {
        return CrashLog.read(new ByteArrayInputStream(log.getBytes(UTF_8)));
    }

    /** As a sanitizer prints it. */
    static String frames(String stack) {
        List<String> names = names(stack);
        return IntStream.range(0, names.size())
                .mapToObj(n -> "    #" + n + " 0x401000 in " + names.get(n) + " src/ring.c:1\n")
                .collect(Collectors.joining());
    }

    static String useAfterFree(String use, String free, String allocation) {
        return "==1==ERROR: AddressSanitizer: heap-use-after-free on address 0x10\n" + frames(use)
                + "freed by thread T0 here:\n" + frames(free)
                + "previously allocated by thread T0 here:\n" + frames(allocation);
    }

    private static KnownBug bug(String scenario, KnownFailure failure) {
        return new KnownBug(
                List.of(scenario), "Title of " + scenario, "example/ring", List.of(), List.of(), List.of(failure));
    }

    private static KnownFailure failure(Kind kind, String stack, String... related) {
        return new KnownFailure(
                "some-scenario",
                kind,
                names(stack),
                List.of(),
                List.of(),
                Stream.of(related).map(SmallIndex::names).toList());
    }

    private static List<String> names(String stack) {
        return Splitter.on(' ').omitEmptyStrings().splitToList(stack);
    }
}
