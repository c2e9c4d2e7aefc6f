package epsim.upstream.internal.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A temporary folder, and the child processes that work in it. None of them outlives the call that started it. */
public final class Workshop implements AutoCloseable {
    /** The longest that any child may take. */
    static final Duration TIME_LIMIT = Duration.ofMinutes(2);

    private static final int MOST_OUTPUT = 32 << 20;

    private final String path;
    private final Path folder;
    private final Thread onShutdown = new Thread(this::remove);

    /** What a process printed, and its exit status. */
    public record Ran(int status, String output) {}

    /** Of the user's environment only {@code PATH} is passed on, so that no {@code FI_} variable changes a verdict. */
    public Workshop(Map<String, String> environment) {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new BadInputException("confirm runs the real library, and needs Linux for that.");
        }
        path = environment.getOrDefault("PATH", "/usr/bin:/bin");
        try {
            folder = Files.createTempDirectory("epsim-confirm");
        } catch (IOException e) {
            throw new BadInputException("cannot make a temporary folder: " + UserFiles.reason(e) + ".", e);
        }
        Runtime.getRuntime().addShutdownHook(onShutdown);
    }

    /** Where a program on the {@code PATH} is. {@code remedy} is the sentence for a user who lacks it. */
    public String tool(String name, String remedy) {
        return Splitter.on(File.pathSeparator)
                .omitEmptyStrings()
                .splitToStream(path)
                .map(place -> Path.of(place, name).toAbsolutePath())
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(
                        () -> new BadInputException("confirm needs " + name + ", which is not on the PATH. " + remedy))
                .toString();
    }

    public void write(String name, String text) {
        UserFiles.write(folder.resolve(name), text);
    }

    public Ran run(List<String> command, Map<String, String> variables) {
        Path log = folder.resolve("output.txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().clear();
        builder.environment().putAll(Map.of("PATH", path, "TMPDIR", folder.toString()));
        builder.environment().putAll(variables);
        try {
            int status = finish(builder.start());
            try (InputStream output = Files.newInputStream(log)) {
                return new Ran(status, new String(output.readNBytes(MOST_OUTPUT), UTF_8));
            }
        } catch (IOException e) {
            throw new BadInputException("cannot run " + command.get(0) + ": " + UserFiles.reason(e) + ".", e);
        }
    }

    private static int finish(Process process) {
        try {
            if (!process.waitFor(TIME_LIMIT.toSeconds(), TimeUnit.SECONDS)) {
                kill(process);
            }
            return process.waitFor();
        } catch (InterruptedException e) {
            kill(process);
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static void kill(Process process) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }

    private void remove() {
        try {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(onShutdown);
        remove();
    }
}
