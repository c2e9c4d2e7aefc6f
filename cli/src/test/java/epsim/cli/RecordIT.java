package epsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** {@code record} on small programs of our own. */
@Tag("deep")
class RecordIT extends RecordFixture {
    @Test
    void aProgramThatPassesByLuckHasItsRaceFoundAndItsLockedTwinIsClean() throws Exception {
        String lucky = build("lucky");
        // They mostly sleep, so ten run at a time.
        String hundredRuns = "seq 100 | xargs -P 10 -I RUN \"$0\"";
        Programs.run(List.of("sh", "-c", hundredRuns, lucky), folder.resolve("runs.txt"));

        recordEach(List.of("./lucky", "./lucky locked"));

        Ran race = sweep("app.0.yaml", 20);
        assertThat(race.status()).isEqualTo(1);
        assertThat(race.out()).contains("rxm_ep_do_progress", "in drain").doesNotContain("misuse");
        assertThat(read("app.0.yaml")).containsPattern("- close: ep  # main \\(lucky.c:\\d+\\)");
        assertClean("app.1.yaml", 500);
    }

    @Test
    void theReadmesThreeCommandsLeadFromAProgramToTheReleaseThatMendsItsCrash() throws Exception {
        build("pool");
        assertThat(record("./pool").status()).as(read("printed.txt")).isZero();

        Ran latest = sweep("app.yaml", 20, "--provider", "efa", "--fault", "peer-dies");
        Ran versions = epsim(
                "versions",
                path("app.yaml"),
                "--provider",
                "efa",
                "--fault",
                "peer-dies",
                "--seeds",
                "20",
                "--jobs",
                "1");

        assertThat(read("app.yaml")).contains("copies: 3", "allow:");
        assertThat(latest.prose()).contains("a receive whose sender has died").doesNotContain("misuse");
        assertThat(latest.status()).as(latest.out()).isZero();
        assertThat(versions.prose()).contains("2.1.0 failed", "2.6.0 allowed");
        assertThat(versions.status()).isZero();
        assertThat(versions.prose())
                .contains("Removed by buffers-only-if-enabled", "First release without it on each branch: 2.2.0");
    }

    @Test
    void threadsKeepTheirOrderAndTheirLocksWhateverTheyAreMadeOf() throws Exception {
        List<String> modes = List.of("mutex", "spinlock", "rwlock", "semaphore", "condition", "barrier", "atomics");
        build("threads");

        Ran ran = recordEach(modes.stream().map(mode -> "./threads " + mode).toList());

        assertThat(read("printed.txt")).isEqualTo("status 0\n".repeat(modes.size()));
        for (int index = 0; index < modes.size(); index++) {
            String mode = modes.get(index);
            String text = read("app." + index + ".yaml");
            assertThat(text).contains("threading: domain", "- lock:", "poll: false");
            assertThat(text.contains("not seen in the program")).as(text).isEqualTo(mode.equals("atomics"));
            assertThat(text).contains(mode.equals("barrier") ? "- signal: reached3" : "copies: 3");
            assertClean("app." + index + ".yaml", 10);
        }
        assertThat(read("app.4.yaml")).doesNotContain("reuses a context");
        assertThat(ran.err()).contains("app.6.yaml: The mutex marked 'not seen in the program'");
    }

    @Test
    void aProgramLeavesAScenarioHoweverItEnds() throws Exception {
        build("endings");

        Ran ran = recordEach(Stream.of("kill", "crash", "exec", "fork", "unmodelled", "long", "cancel", "overlap")
                .map(mode -> "./endings " + mode)
                .toList());

        assertThat(read("printed.txt")).containsSubsequence("status 137", "status 139", "status 7");
        assertThat(read("app.0.yaml")).contains("- receive: ep").doesNotContain("close");
        assertThat(read("app.1.yaml")).contains("- cancel: rx", "- poll: cq  # the process ended in this call");
        assertThat(read("app.2.yaml") + read("app.2-2.yaml")).containsOnlyOnce("- close: ep");
        assertThat(read("app.3-2.yaml")).containsSubsequence("- receive: ep", "- close: ep");
        assertThat(List.of(ran.err(), read("app.4.yaml")))
                .allMatch(text -> text.contains("Not modelled, and left out: fi_control (5 times)."));
        assertThat(read("app.5.yaml"))
                .contains("Loops are shortened", "- repeat:", "- close: dom")
                .hasSizeLessThan(3000);
        assertThat(read("app.6.yaml"))
                .containsSubsequence("block:", "- poll:", "teardown:", "- close: {object: dom, result: EBUSY}");
        assertThat(read("app.7.yaml"))
                .contains("Two threads were in calls at once")
                .doesNotContain("mutex");
        assertThat(sweep("app.7.yaml", 20).out()).contains("misuse", "T2");
        for (String file : List.of("0", "1", "3-2", "5")) {
            assertClean("app." + file + ".yaml", 5);
        }
    }

    @Test
    void aProgramInCppThatLoadsLibfabricItselfIsRecorded() throws Exception {
        Programs.require("c++");
        compile("c++", source("loaded.cc"), "-ldl");

        assertThat(record("./loaded").status()).isZero();

        assertThat(read("app.yaml"))
                .containsSubsequence("closer:", "- wait: opener", "- close: opener.av  # shop::closer (loaded.cc:")
                .doesNotContain("order kept");
    }

    @Test
    void inputOutputAndStatusPassThroughAndAnOldFileIsKept() throws Exception {
        Path program = Files.move(Path.of(build("endings")), folder.resolve("a: 'b' #é\nc"));
        String output = write("my \"scenarios\"/app", "edited");
        Process process = start("-o", output, "sh", "-c", "cat; \"$0\" --output", program.toString());
        try (OutputStream in = process.getOutputStream()) {
            in.write("typed\n".getBytes(UTF_8));
        }

        assertThat(Programs.finish(process)).isEqualTo(7);

        assertThat(read("log")).startsWith("typed\n").contains("is now " + output + ".~1~");
        assertThat(read(output + ".~1~")).isEqualTo("edited");
        assertClean(output, 5);
    }

    @Test
    void aSignalToEpsimEndsTheProgramAndStillLeavesItsScenario() throws Exception {
        Process process = start("-o", path("app.yaml"), build("endings"), "wait");
        while (process.isAlive() && !read("log").contains("waiting")) {
            Thread.sleep(20);
        }

        process.toHandle().destroy();

        assertThat(Programs.finish(process)).isNotZero();
        assertThat(read("app.yaml")).contains("- receive: ep");
    }

    @Test
    void aProgramThatIsStaticOrMakesNoCallLeavesNoFile() throws Exception {
        compile("cc", write("alone.c", "int main(void) { return 3; }"), "-static");

        environment = Map.of("PATH", System.getenv("PATH"), "LC_ALL", "C.UTF-8", "EPSIM_USER_LC_ALL", "unset");

        Ran ran = record("echo ${LC_ALL-none}; ./alone");

        assertThat(read("printed.txt")).isEqualTo("none\n");

        assertThat(ran.status()).isEqualTo(3);
        assertThat(ran.err()).contains("no scenario was written", "static");
        assertThat(folder.resolve("app.yaml")).doesNotExist();
        assertRefused(
                asTyped(List.of("record", "-o", path("app.yaml"), path("absent"))), "cannot run ", "No such file");
    }

    @Test
    void theRecorderBuildsWithoutAWarning() throws Exception {
        Path sources = Path.of("../upstream/src/main/resources/epsim/upstream/internal/record/recorder.c");
        Programs.run(
                List.of("cc", "-O1", "-Wall", "-Wextra", "-Werror", "-c", sources.toString(), "-o", path("recorder.o")),
                folder.resolve("log"));
    }

    private Process start(String... arguments) throws IOException {
        List<String> command = inNewJvm("record");
        command.subList(command.indexOf("record") + 1, command.size()).clear();
        command.addAll(List.of(arguments));
        return Programs.start(command, folder.resolve("log"));
    }
}
