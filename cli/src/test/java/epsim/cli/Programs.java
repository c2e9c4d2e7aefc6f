package epsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Outside programs, for integration tests. */
final class Programs {
    private Programs() {}

    /** Skips the test if the program is not installed. */
    static void require(String program) {
        assumeTrue(
                Splitter.on(File.pathSeparator)
                        .splitToStream(System.getenv("PATH"))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, program))),
                program + " is not installed");
    }

    /** Starts a command with both its streams going to {@code log}. */
    static Process start(List<String> command, Path log) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        // The launcher would leave a process behind, and a file in the user's home.
        builder.environment().put("EPSIM_CLASS_CACHE", "off");
        return builder.start();
    }

    static int finish(Process process) throws InterruptedException {
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES))
                    .as("the process ended")
                    .isTrue();
            return process.exitValue();
        } finally {
            process.destroyForcibly();
        }
    }

    /** Runs a command that must succeed. */
    static void run(List<String> command, Path log) throws IOException, InterruptedException {
        int status = finish(start(command, log));
        assertThat(status).as(Files.readString(log, UTF_8)).isZero();
    }
}
