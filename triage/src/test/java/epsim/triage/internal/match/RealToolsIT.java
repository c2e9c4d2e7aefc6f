package epsim.triage.internal.match;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import epsim.triage.internal.logs.CrashLog;
import epsim.triage.internal.logs.Incident;
import epsim.triage.internal.logs.LoggedStack;
import epsim.triage.internal.logs.LoggedStack.Role;
import epsim.triage.internal.logs.Symptom;
import epsim.triage.internal.logs.Symptom.Family;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Crashes a small C program under the real tools, and reads what they print. It is no known bug. */
class RealToolsIT {
    private static final String PROGRAM = """
            #include <stdlib.h>
            #include <string.h>

            struct ring { long head; };

            static struct ring *ring_create(void) { return malloc(sizeof(struct ring)); }
            static void ring_destroy(struct ring *ring) { free(ring); }
            static inline __attribute__((always_inline)) void ring_reset(struct ring *ring) { ring->head = 0; }
            static void pump_once(struct ring *ring, const char *why) { ring_reset(ring); }

            int main(int argc, char **argv) {
                struct ring *ring = ring_create();
                ring_destroy(ring);
                if (strcmp(argv[1], "twice") == 0)
                    ring_destroy(ring);
                pump_once(strcmp(argv[1], "null") == 0 ? NULL : ring, "#9 0x00001234 in decoy (");
                return 0;
            }
            """;

    @TempDir
    Path folder;

    @Test
    void addressSanitizer() throws Exception {
        compile("-fsanitize=address");

        assertUseAfterFree(run("./ring", "stale"));
    }

    @Test
    void valgrind() throws Exception {
        compile("-gdwarf-4");

        assertUseAfterFree(run("valgrind", "-q", "./ring", "stale"));
    }

    @Test
    void gdbAtASegfault() throws Exception {
        assertThat(debug("null", "bt full").stacks().get(0).functions())
                .containsExactly("ring_reset", "pump_once", "main");
    }

    @Test
    void gdbAtAnAbortOfGlibc() throws Exception {
        Incident incident = debug("twice", "bt");

        assertThat(incident.symptom().orElseThrow().text()).contains("double free");
        assertThat(incident.stacks().get(0).functions())
                .anyMatch(name -> name.endsWith("abort"))
                .endsWith("ring_destroy", "main");
    }

    private Incident debug(String mode, String command) throws Exception {
        compile("-O0");
        byte[] output = run(
                "gdb",
                "-nx",
                "-batch",
                "-iex",
                "set debuginfod enabled off",
                "-ex",
                "run",
                "-ex",
                command,
                "--args",
                "./ring",
                mode);
        assumeTrue(!new String(output, UTF_8).contains("ptrace:"), "gdb may not trace processes here");
        return onlyCrash(output);
    }

    private static void assertUseAfterFree(byte[] output) throws IOException {
        List<LoggedStack> stacks = onlyCrash(output).stacks();

        assertThat(stacks).extracting(LoggedStack::role).containsExactly(Role.FAILURE, Role.FREED, Role.ALLOCATED);
        assertThat(stacks.get(0).functions()).startsWith("ring_reset", "pump_once", "main");
        assertThat(stacks.get(1).functions().subList(1, 3)).containsExactly("ring_destroy", "main");
        assertThat(stacks.get(2).functions().subList(1, 3)).containsExactly("ring_create", "main");
    }

    private static Incident onlyCrash(byte[] output) throws IOException {
        CrashLog log = CrashLog.read(new ByteArrayInputStream(output));
        assertThat(Triage.of(log, BugIndex.bundled(), List.of(), Optional.empty())
                        .matches())
                .isEmpty();
        List<Incident> incidents = log.incidents();
        assertThat(incidents).hasSize(1);
        assertThat(incidents.get(0).symptom().map(Symptom::family)).contains(Family.CRASH);
        return incidents.get(0);
    }

    private void compile(String flag) throws Exception {
        Files.writeString(folder.resolve("ring.c"), PROGRAM);
        run("gcc", "-g", flag, "-o", "ring", "ring.c");
        assumeTrue(
                Files.exists(folder.resolve("ring")) || !flag.startsWith("-fsanitize"), "gcc cannot link with " + flag);
        assertThat(folder.resolve("ring")).exists();
    }

    private byte[] run(String... command) throws IOException, InterruptedException {
        assumeTrue(command[0].startsWith("./") || isInstalled(command[0]), command[0] + " is not installed");
        Path output = folder.resolve("output");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(process.waitFor(120, SECONDS)).as("%s ends", command[0]).isTrue();
        } finally {
            process.destroyForcibly();
        }
        return Files.readAllBytes(output);
    }

    private static boolean isInstalled(String program) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, program)));
    }
}
