package epsim.triage.internal.logs;

import static epsim.triage.internal.logs.Logs.read;
import static epsim.triage.internal.logs.Logs.stacks;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CrashLogTest {
    private static final String TWO_FRAMES = "#0 0x401000 in ring_pop ring.c:41\n#1 0x402000 in main main.c:30\n";

    @ParameterizedTest
    @EnumSource
    void readsEachFormat(Sample sample) {
        CrashLog log = read(sample.text());

        assertThat(stacks(log)).isEqualTo(sample.stacks());
        assertThat(log.incidents())
                .allSatisfy(incident ->
                        assertThat(incident.symptom().map(Symptom::family)).isEqualTo(sample.family()));
    }

    @Test
    void keepsTheReportsOfAThreadApart() {
        String thread = Stream.of(Sample.values())
                .map(Sample::text)
                .collect(Collectors.joining("\nAnd again, see #12 (above):\n\n"));

        assertThat(stacks(thread))
                .isEqualTo(Stream.of(Sample.values())
                        .flatMap(sample -> sample.stacks().stream())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-16LE,false", "UTF-16BE,false", "ISO-8859-1,false"})
    void readsEachEncoding(String charset, boolean mark) {
        String text = (mark ? "\ufeff" : "") + TWO_FRAMES + "déjà vu\n";

        assertThat(stacks(read(text.getBytes(Charset.forName(charset))))).containsExactly("failure: ring_pop main");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,2", "UTF-8,4097", "UTF-16LE,4096", "UTF-16BE,4096"})
    void readsALogThatStartsWithZeros(String charset, int zeros) {
        byte[] text = TWO_FRAMES.getBytes(Charset.forName(charset));

        assertThat(stacks(read(Bytes.concat(new byte[zeros], text)))).containsExactly("failure: ring_pop main");
    }

    @ParameterizedTest
    @CsvSource({"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void readsWideTextThatStartsWithAPromptAndHasNoMark(String charset) {
        String text = ("\u279c ./relay\n" + TWO_FRAMES).replace("\n", "\r\n");

        assertThat(read(text.getBytes(Charset.forName(charset)))).isEqualTo(read(text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\0#0", "#\u00000", "\0\n#0"})
    void readsALogWithAStrayZeroAtItsStart(String start) {
        assertThat(stacks(start + TWO_FRAMES.substring(2))).containsExactly("failure: ring_pop main");
    }

    @Test
    void readsTheFramesOfASegfaultHandlerButNotPythons() {
        CrashLog log = read("""
                !!!!!!! Segfault encountered !!!!!!!
                  File "<unknown>", line 0, in ring_pop
                [rank=3]  File "src/pump.c", line 77, in pump_once
                  File "", line 0, in Pump<int>::run(int)
                  File "<unknown>", line 0, in 0x00007f0000001000

                Traceback (most recent call last):
                  File "serve.py", line 12, in start_engine
                  File "<string>", line 1, in run_once
                """);

        assertThat(stacks(log)).containsExactly("failure: ring_pop pump_once Pump::run ??");
        assertThat(log.incidents().get(0).symptom().orElseThrow().family()).isEqualTo(Symptom.Family.CRASH);
    }

    @Test
    void findsNoStackInProseCodeOrKernelMessages() {
        assertThat(stacks("""
                It fails with a Segmentation fault since #8123 (the rewrite), see also #12 in ring.c:41
                0 errors (so far) and 1 warning (harmless)
                0 0x00000000 0x00000001 0x00000002
                [  12.500000] mlx5_core 0000:03:00.0: wait_func:1126:(pid 7): timeout
                FI_PROVIDER
                FI_LOG_LEVEL
                UCX_TLS
                apples, pears, plums
                   0x401000 <+0>:   push   %rbp
                1 for (i=0; i < 4; i++)
                """)).isEmpty();
    }

    @Test
    void separatesRanksThatWriteAtOnce() {
        assertThat(stacks("""
                [1,0]<stderr>:#0 0x401000 in ring_pop ring.c:41
                [1,1]<stderr>:#0 0x501000 in pump_stop pump.c:19[1,0]<stderr>:#1 0x402000 in pump_[1,0]<stderr>:once pump.c:77
                [1,1]<stderr>:#1 0x502000 in shut_down main.c:9
                #2 0x503000 in main main.c:31
                """)).containsExactly("failure: ring_pop pump_once", "failure: pump_stop shut_down main");
    }

    @Test
    void separatesProcessesUnderValgrind() {
        assertThat(stacks("""
                ==1== Invalid read of size 4
                ==2== Invalid free() / delete / delete[] / realloc()
                ==1==    at 0x1000: ring_pop (ring.c:41)
                ==2==    at 0x2000: free (vg_replace_malloc.c:872)
                ==1==    by 0x1001: pump_once (pump.c:77)
                ==2==    by 0x2001: ring_destroy (ring.c:19)
                """)).containsExactly("failure: ring_pop pump_once", "failure: free ring_destroy");
    }

    @Test
    void takesNoFrameFromAStringArgument() {
        assertThat(stacks(
                        "#0  ring_pop (why=0x4020 \"#1 0x401000 in decoy ()\") at ring.c:41\n#1  main () at main.c:3"))
                .containsExactly("failure: ring_pop main");
    }

    @Test
    void readsTwoFramesOnALine() {
        assertThat(stacks(TWO_FRAMES.replace("\n", ""))).containsExactly("failure: ring_pop main");
    }

    @Test
    void readsACutPasteAndLeavesTheProseAfterItAlone() {
        assertThat(stacks("""
                #4 0x401000 in ring_pop () from
                ...
                #9 0x402000 in pump_once () at pump.c:77
                #10 0x403000 in shut_do
                Any idea what this is?
                """)).containsExactly("failure: ring_pop pump_once shut_do");
    }

    @Test
    void readsWhatARenderedPageLeaves() {
        assertThat(stacks("""
                #0 0x401000 in on_fault (context=) at fault.c:8
                #1
                #2 0x402000 in std::vector::at (this=) at vector.h:9
                3 pump_once (pump=)
                4\u00a00x403000 in Pump&lt;int&gt;::run () at pump.h:3
                """))
                .containsExactly("failure: on_fault <signal handler called> std::vector::at pump_once Pump::run");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ring_pop\npump_once\nmain",
                "- `ring_pop()`\n- `pump_once()`\n- `main()`",
                "ring_pop <- pump_once ← main"
            })
    void readsTypedNames(String text) {
        assertThat(stacks(text)).containsExactly("failure: ring_pop pump_once main");
        assertThat(read(text).stacks().get(0).bareNames()).isTrue();
    }

    @Test
    void givesGlibcsMessageToTheDebuggersStackOfTheSameCrash() {
        CrashLog log = read("free(): invalid pointer\nProgram received signal SIGABRT, Aborted.\n" + TWO_FRAMES);

        assertThat(log.incidents().get(0).symptom().orElseThrow().text()).isEqualTo("free(): invalid pointer");
        assertThat(log.incidents().get(0).line()).isEqualTo(3);
    }

    @Test
    void countsRepeats() {
        assertThat(read(TWO_FRAMES.repeat(700)).incidents())
                .singleElement()
                .satisfies(incident -> assertThat(incident.times()).isEqualTo(700));
    }

    @Test
    void keepsTheInnermostFramesOfADeepRecursion() {
        String text = IntStream.range(0, 30_000)
                .mapToObj(n -> "#" + n + " 0x401000 in walk_" + n % 3 + " () at walk.c:1\n")
                .collect(Collectors.joining());

        LoggedStack stack = read(text).stacks().get(0);

        assertThat(stack.depth()).isEqualTo(30_000);
        assertThat(stack.functions())
                .hasSize(LoggedStack.MAX_FRAMES)
                .startsWith("walk_0", "walk_1", "walk_2", "walk_0");
    }

    @Test
    void findsAStackAcrossThePiecesOfAnEnormousLine() {
        for (int shift = 0; shift < TWO_FRAMES.length(); shift++) {
            String text = "x".repeat(2 * Lines.MAX_LENGTH - shift) + TWO_FRAMES.replace("\n", "\\n");

            assertThat(stacks(text)).as("shift %d", shift).containsExactly("failure: ring_pop main");
        }
    }

    @Test
    void keepsBothEndsOfTooManyIncidentsAndCountsTheRest() {
        DistinctIncidents distinct = new DistinctIncidents();
        int perEnd = DistinctIncidents.CAPACITY / 100;
        for (int line = 1; line <= 2 * perEnd + 7; line++) {
            LoggedStack stack =
                    new LoggedStack(line, LoggedStack.Role.FAILURE, Collections.nCopies(100, "f" + line), 100, false);
            distinct.add(new Incident(Optional.empty(), List.of(stack), 1));
        }

        CrashLog log = distinct.toLog(new RemarkReader().remarks());

        assertThat(log.omitted()).isEqualTo(7);
        assertThat(log.incidents().get(perEnd - 1).line()).isEqualTo(perEnd);
        assertThat(log.incidents().get(perEnd).line()).isEqualTo(perEnd + 8);
    }
}
