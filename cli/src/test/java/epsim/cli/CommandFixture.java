package epsim.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import com.google.common.base.Ticker;
import epsim.cli.internal.Epsim;
import epsim.cli.internal.Host;
import epsim.explore.internal.workers.Progress;
import epsim.formats.internal.files.UserFiles;
import epsim.formats.internal.json.JsonFile;
import epsim.formats.internal.json.JsonValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs commands in this process, on {@link ToyProvider}, with every file in a folder of the test's own. */
abstract class CommandFixture {
    /** Close against poll: a use-after-free in two places, which {@code lock-close} ends. */
    static final String RACE = """
            format: 1
            title: Close against poll
            provider: toy
            version: 1.0.0
            memory: asan
            seeds: 120
            setup: [toy-open]
            threads:
              poller: [toy-poll, toy-poll]
              closer: [toy-close]
            """;

    static final String EXPECT_RACE = """
            expect:
              - {kind: use-after-free, stack: [toy_read_status, toy_poll], unless-fixed: lock-close}
            """;

    @TempDir
    Path folder;

    Map<String, String> environment = Map.of();

    /** Stands for a signal. */
    volatile boolean interrupted;

    /** A signal comes when a command's clock shows this. */
    @Nullable
    Duration interruptedAfter;

    /** How far a command's clock moves when it is read, so that no test depends on real time. */
    Duration tick = Duration.ofNanos(10_000);

    /** That of the latest command. */
    Stopwatch clock = Stopwatch.createUnstarted();

    /** What a command printed, and its exit status. */
    record Ran(int status, String out, String err) {
        /** The text with its line breaks taken out. */
        String prose() {
            return out.replaceAll("\\s+", " ");
        }
    }

    @BeforeEach
    void registerTheToy() {
        write("models/META-INF/services/epsim.models.Provider", ToyProvider.class.getName());
    }

    /** A scenario with these steps on its main thread. */
    static String steps(String version, String steps) {
        return "format: 1\nprovider: toy\nversion: " + version + "\nmemory: asan\nseeds: 40\nsetup: [" + steps + "]\n";
    }

    String write(String name, String text) {
        UserFiles.write(folder.resolve(name), text);
        return path(name);
    }

    String read(String name) {
        try {
            return Files.readString(folder.resolve(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String path(String name) {
        return folder.resolve(name).toString();
    }

    /** The first scenario of a JSON report. */
    JsonValue scenarioIn(String name) {
        return JsonFile.read(folder.resolve(name)).get("scenarios").items().get(0);
    }

    /** Adds the model path, and the folder for saved failures where a command would save. */
    List<String> completed(String... arguments) {
        List<String> all = new ArrayList<>(List.of(arguments));
        all.addAll(List.of("--model-path", path("models")));
        if (List.of("run", "merge").contains(arguments[0]) && !all.contains("--out")) {
            all.addAll(List.of("--out", path("out")));
        }
        return all;
    }

    private Ticker countingReads() {
        AtomicLong nanos = new AtomicLong();
        return new Ticker() {
            @Override
            public long read() {
                return nanos.addAndGet(tick.toNanos());
            }
        };
    }

    Ran epsim(String... arguments) {
        return asTyped(completed(arguments));
    }

    Ran asTyped(List<String> arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        clock = Stopwatch.createStarted(countingReads());
        Host host = new Host(
                InputStream.nullInputStream(),
                new PrintWriter(out),
                new PrintWriter(err),
                environment,
                "epsim",
                Progress.NONE,
                () -> () -> interrupted
                        || (interruptedAfter != null && clock.elapsed().compareTo(interruptedAfter) >= 0),
                clock);
        int status = Epsim.run(host, arguments.toArray(String[]::new));
        return new Ran(status, out.toString(), err.toString());
    }

    /** The command line of a new JVM that runs epsim. */
    List<String> inNewJvm(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(completed(arguments));
        return command;
    }

    static void assertRefused(Ran ran, String... parts) {
        assertThat(ran.err()).contains(parts).doesNotContain("Exception", "    at ");
        assertThat(ran.status()).isEqualTo(2);
    }
}
