package epsim.upstream.internal.library;

import static org.assertj.core.api.Assertions.assertThat;

import epsim.core.Finding.Kind;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FailureReaderTest {
    private static final String CALLS = """
            steering: closer is in fi_close ep
            steering: poller is in fi_cq_read cq
            """;

    private static List<RealFailure> read(String log) {
        return FailureReader.read(CALLS + log, Set.of("progress", "walk", "step", "ep_close", "ep_open"));
    }

    private static RealFailure only(String log) {
        assertThat(read(log)).hasSize(1);
        return read(log).get(0);
    }

    @Test
    void aRunThatPassesHasNone() {
        assertThat(read("poller: gets error 125 (Operation canceled) for recv1\nmain: fi_close(dom) = 0\n"))
                .isEmpty();
    }

    @Test
    void valgrindsFirstErrorCounts() {
        RealFailure failure = only("""
                ==7== Invalid read of size 8
                ==7==    at 0x48A1: walk (in /lib/libfabric.so.1)
                ==7==    by 0x48A2: progress (in /lib/libfabric.so.1)
                ==7==    by 0x10A3: read_cq (reproducer.c:10)
                ==7==  Address 0x5000010 is 16 bytes inside a block of size 64 free'd
                ==7==    at 0x4841: free (vg_replace_malloc.c:872)
                ==7==    by 0x48A4: ep_close (in /lib/libfabric.so.1)
                ==7==\s
                steering: FAILURE segfault: the process crashes
                """);

        assertThat(failure.kind()).isEqualTo(Kind.USE_AFTER_FREE);
        assertThat(failure.stack()).containsExactly("walk", "progress");
        assertThat(failure.freedAt()).containsExactly("ep_close");
        assertThat(failure.calls().last()).isEqualTo("fi_cq_read cq");
    }

    @Test
    void asanNamesANullPointerByItsAddress() {
        RealFailure failure = only("""
                ==7==ERROR: AddressSanitizer: SEGV on unknown address 0x000000000018 (pc 0x7f01 bp 0x7f02 sp 0x7f03 T1)
                    #0 0x7f01 in progress src/cq.c:5
                """);

        assertThat(failure.kind()).isEqualTo(Kind.NULL_DEREFERENCE);
        assertThat(failure.stack()).containsExactly("progress");
    }

    @Test
    void aSpinIsInTheFramesThatAllSamplesShare() {
        RealFailure failure = only("""
                steering: FAILURE spin: a call keeps the processor busy and does not return
                #0  0x0000000000000001 in step ()
                #1  0x0000000000000002 in walk ()
                #2  0x0000000000000003 in progress ()

                #0  0x0000000000000004 in walk ()
                #1  0x0000000000000003 in progress ()

                """);

        assertThat(failure.stack()).containsExactly("walk", "progress");
    }

    @Test
    void anAbortByTheAllocatorIsNotTheLibrarysOwn() {
        String abort = "steering: FAILURE assertion: the process aborts\n";

        assertThat(only("double free or corruption (!prev)\n" + abort).kind()).isEqualTo(Kind.DOUBLE_FREE);
        assertThat(only("malloc(): invalid size (unsorted)\n" + abort).kind()).isEqualTo(Kind.HEAP_CORRUPTION);
        assertThat(only(abort).isAbort()).isTrue();
    }

    @Test
    void anUnexpectedResultBelongsToTheThreadThatGotIt() {
        RealFailure failure = only("closer: unexpected result -16 of close_object(\"ep\")\n");

        assertThat(failure.result()).hasValue(-16);
        assertThat(failure.calls().last()).isEqualTo("fi_close ep");
    }

    @Test
    void onlyTheLibrarysBlocksLeak() {
        RealFailure failure = only("""
                ==7== 4 bytes in 1 blocks are definitely lost in loss record 1 of 2
                ==7==    at 0x4841: malloc (vg_replace_malloc.c:381)
                ==7==    by 0x10A1: text (reproducer.c:314)
                ==7==\s
                ==7== 24 bytes in 1 blocks are definitely lost in loss record 2 of 2
                ==7==    at 0x4842: calloc (vg_replace_malloc.c:1328)
                ==7==    by 0x10A2: steered_calloc (reproducer.c:900)
                ==7==    by 0x48A1: ep_open (in /lib/libfabric.so.1)
                ==7==\s
                """);

        assertThat(failure.kind()).isEqualTo(Kind.LEAK);
        assertThat(failure.stack()).containsExactly("ep_open");
    }
}
