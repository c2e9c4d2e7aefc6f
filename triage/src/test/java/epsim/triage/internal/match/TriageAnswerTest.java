package epsim.triage.internal.match;

import static epsim.triage.internal.match.SmallIndex.frames;
import static epsim.triage.internal.match.SmallIndex.triage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import epsim.formats.internal.json.JsonFile;
import epsim.formats.internal.json.JsonValue;
import epsim.triage.internal.logs.CrashLog;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TriageAnswerTest {
    private static final String LOG = SmallIndex.useAfterFree(
            "dlist_remove ring_op_error ring_poll app_stop", SmallIndex.FREE, SmallIndex.ALLOCATION);

    @Test
    void givesTheBugTheFixTheCommandAndTheEvidence() throws IOException {
        assertThat(text("crash.txt", triage(LOG))).isEqualTo("""
                crash.txt: 3 stacks; 1 known bug matches.

                Strong match: double-unlink
                  An op is unlinked twice

                  Fixed in    1.2.1 and 1.3.0
                  Fix         error-state (abc1234, in 1.2.1 and 1.3.0): A failed op is marked
                              https://github.com/example/ring/commit/abc1234
                  Reproduce   epsim run double-unlink
                  Same cause  double-unlink-minimal

                  Frames that the log shares with the simulator, innermost first:
                  line 2 (AddressSanitizer: heap-use-after-free): like the simulator's use-after-free
                    stack         dlist_remove < ring_op_error < ring_poll
                    freed by      free < ofi_bufpool_destroy < ring_free_pools < ring_ep_close < fi_close
                    allocated by  ofi_buf_alloc < ring_alloc_op < ring_send < fi_send
                    reproduce     epsim run double-unlink
                """);
    }

    @Test
    void saysThatNothingMatchesEvenWhenSomethingIsClose() throws IOException {
        assertThat(text("crash.txt", triage(frames("ring_rdm_close fi_close"))))
                .startsWith("crash.txt: 1 stack; no known bug matches.")
                .contains("Weak match", "only the failing function is the same", "upstream has no fix");
    }

    @Test
    void saysWhenTheStacksCannotTellTwoBugsApart() throws IOException {
        KnownBug bug = SmallIndex.INDEX.bugs().get(1);
        KnownBug twin = new KnownBug(List.of("twin"), "Twin", bug.repository(), List.of(), List.of(), bug.failures());

        assertThat(text(
                        "crash.txt",
                        Triage.of(
                                CrashLog.read(bytes(LOG)),
                                new BugIndex(List.of(bug, twin)),
                                List.of(),
                                Optional.empty())))
                .containsSubsequence(
                        "match: double-unlink", "cannot tell this from twin",
                        "match: twin", "cannot tell this from double-unlink");
    }

    @Test
    void saysThatThereIsNoStack() throws IOException {
        assertThat(text("notes.txt", triage("Segmentation fault (core dumped)\n")))
                .startsWith("notes.txt: no stack found.");
    }

    @Test
    void showsTheCrashSiteBelowAHandlerWithItsSymptom() throws IOException {
        Triage triage = triage(frames("pause a b c d e f ucs_handle_error ucs_error_signal_handler app_crash app_run"));

        assertThat(text("log", triage)).contains("line 1 (fatal signal): app_crash < app_run");
        assertThat(TriageJson.render(triage, "epsim").toJson()).contains("\"symptom\": \"fatal signal\"");
    }

    @Test
    void givesTheCommandThatNamesFrames() throws IOException {
        assertThat(text("log", triage("""
                        node: /lib64/libc.so.6(+0x81000)[0x7f0000081000]
                        node: /opt/lib/libring.so.1(+0x9a000)[0x7f000109a000]
                        node: /opt/lib/libring.so.1(+0x9b000)[0x7f000109b000]
                        node: /opt/$(reboot)/lib.so(+0x9c000)[0x7f000109c000]
                        node: /opt/demo[0x401000]
                        """)))
                .contains("-e /opt/lib/libring.so.1 0x9a000 0x9b000\n", "-e /opt/demo 0x401000\n")
                .doesNotContain("libc.so", "reboot");
        assertThat(text("log", triage("#0 0x401000 in ?? () from /lib/libring.so\n#1 0x402000 in main ()\n")))
                .contains("gdb -batch");
        assertThat(text("log", triage("#0 0x401000  (/lib/libring++.so+0x1000)\n#1 0x402000 in main (/app+0x20)\n")))
                .contains("-e /lib/libring++.so 0x1000\n")
                .doesNotContain("-e /app");
        assertThat(text("log", triage(frames("app_idle main")))).doesNotContain("no names");
    }

    @Test
    void letsNothingSteerTheTerminal() throws IOException {
        String text = text("a\033[2Jb", triage(frames("app\007_idle\033[2J\u202e main")));

        assertThat(text).contains("app_idle < main").matches("[ -~\n]+");
    }

    @Test
    void writesJson() throws IOException {
        JsonValue json = JsonFile.read(
                "answer", bytes(TriageJson.render(triage(LOG), "epsim").toJson()));

        JsonValue match = json.get("matches").items().get(0);
        assertThat(Stream.of("scenario", "confidence", "fixedIn")
                        .map(field -> match.get(field).text()))
                .containsExactly("double-unlink", "strong", "1.2.1");
        assertThat(json.get("stacks").items().get(0).get("frames").items())
                .extracting(frame -> frame.get("function").text())
                .containsExactly("dlist_remove", "ring_op_error", "ring_poll", "app_stop");
    }

    @Test
    void theIndexSurvivesItsFile() throws IOException {
        assertThat(BugIndex.read(bytes(SmallIndex.INDEX.toJson()))).isEqualTo(SmallIndex.INDEX);
    }

    private static String text(String source, Triage triage) {
        return TriageText.render(source, triage, "epsim");
    }

    private static InputStream bytes(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }
}
