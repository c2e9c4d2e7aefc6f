package epsim.bench.internal;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Stopwatch;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;

/** A built tree of epsim: this one, or the release that it is compared with. */
record Checkout(Path root) {
    static final String RELEASE = "0.1.0";
    private static final String RELEASE_COMMIT = "26882fb";

    /**
     * How a command went.
     *
     * @param status absent if it was stopped
     */
    record Ran(double seconds, OptionalInt status, String output) {
        boolean gaveAVerdict() {
            return status.isPresent() && List.of(0, 1, 3).contains(status.getAsInt());
        }
    }

    static Checkout current() {
        return new Checkout(Path.of("").toAbsolutePath());
    }

    /** The first call takes it from the project's history, and has its own launcher build it. */
    static Checkout release() throws IOException, InterruptedException {
        Checkout release =
                new Checkout(Path.of("bench", "target", "epsim-" + RELEASE).toAbsolutePath());
        if (!Files.exists(release.jar())) {
            Files.createDirectories(release.root());
            String tar = release.root() + ".tar";
            Processes.run(Path.of("."), List.of("git", "archive", "--output", tar, RELEASE_COMMIT));
            Processes.run(release.root(), List.of("tar", "-xf", tar));
            Processes.run(release.root(), List.of("./epsim", "--version"));
        }
        return release;
    }

    Path jar() {
        return root.resolve("cli/target/epsim.jar");
    }

    /** Runs the launcher in an empty folder, and stops it if it takes longer than {@code patience}. */
    Ran run(List<String> arguments, String jvmOptions, Duration patience) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(root.resolve("epsim").toString()));
        command.addAll(arguments);
        Path folder = Files.createTempDirectory("epsim-bench");
        try {
            Path log = folder.resolve("log");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile());
            builder.environment().put("EPSIM_JAVA_OPTS", jvmOptions);
            Stopwatch clock = Stopwatch.createStarted();
            Process process = builder.start();
            boolean ended = process.waitFor(patience.toMillis(), TimeUnit.MILLISECONDS);
            double seconds = (double) clock.elapsed().toNanos() / 1e9;
            int status = process.destroyForcibly().waitFor();
            return new Ran(seconds, ended ? OptionalInt.of(status) : OptionalInt.empty(), Files.readString(log));
        } finally {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    /** As {@link #run}, for a command that must come to a verdict. */
    Ran runToVerdict(List<String> arguments, String jvmOptions) throws IOException, InterruptedException {
        Ran ran = run(arguments, jvmOptions, Duration.ofMinutes(3));
        checkState(ran.gaveAVerdict(), "%s gave no verdict:\n%s", arguments, ran.output());
        return ran;
    }
}
