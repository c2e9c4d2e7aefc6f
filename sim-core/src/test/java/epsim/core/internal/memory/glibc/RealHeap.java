package epsim.core.internal.memory.glibc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Finding;
import epsim.core.Options;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs sequences in {@code sequences.c}, built with gcc. */
final class RealHeap {
    private static final int SIGSEGV = 11;
    private static final int SIGBUS = 7;
    private static final Pattern END = Pattern.compile("(?m)^@@ (\\d+) (\\d+) (-?\\d+)$");

    private final Path folder;
    private final boolean sanitized;

    private RealHeap(Path folder, boolean sanitized) {
        this.folder = folder;
        this.sanitized = sanitized;
    }

    /** Skips the test where this machine cannot give the answer. */
    static RealHeap build(Path folder, Options.Memory memory) throws IOException, InterruptedException {
        RealHeap heap = new RealHeap(folder, memory == Options.Memory.ASAN);
        try {
            String machine = heap.execute("gcc", "-dumpmachine").strip();
            if (!machine.matches("x86_64-.*linux(-gnu)?")) {
                abort("the heap is modelled on x86-64 Linux with glibc, and gcc builds for " + machine);
            }
        } catch (IOException e) {
            abort("gcc is not installed");
        }
        try (InputStream source = requireNonNull(RealHeap.class.getResourceAsStream("sequences.c"))) {
            Files.copy(source, folder.resolve("sequences.c"));
        }
        String sanitizer = heap.sanitized ? "-fsanitize=address" : "-fno-sanitize=all";
        heap.execute("gcc", "-O0", "-fno-builtin", sanitizer, "-o", "sequences", "sequences.c");
        return heap;
    }

    /** As in "glibc 2.36". */
    String libraryVersion() throws IOException, InterruptedException {
        return execute("getconf", "GNU_LIBC_VERSION").strip();
    }

    List<Verdict> run(List<Sequence> sequences, long firstAddress) throws IOException, InterruptedException {
        Files.write(
                folder.resolve("input"),
                sequences.stream().map(Sequence::asLine).toList());
        String output = execute(folder.resolve("sequences").toString(), "input", Long.toString(firstAddress));
        List<Verdict> verdicts = new ArrayList<>();
        int start = 0;
        for (Matcher end = END.matcher(output); end.find(); start = end.end()) {
            String ending = ending(Integer.parseInt(end.group(1)), output.substring(start, end.start()));
            verdicts.add(new Verdict(ending, Long.parseLong(end.group(2)), Long.parseLong(end.group(3))));
        }
        assertThat(verdicts).hasSameSizeAs(sequences);
        return verdicts;
    }

    private String ending(int signal, String output) {
        if (signal == SIGSEGV || signal == SIGBUS || output.contains("AddressSanitizer: SEGV")) {
            return Verdict.SEGFAULT;
        }
        if (output.isBlank()) {
            return signal == 0 ? Verdict.CLEAN : "signal " + signal;
        }
        if (!sanitized) {
            return Verdict.aborted(output);
        }
        if (output.contains("heap-use-after-free")) {
            return Verdict.located(Finding.Kind.USE_AFTER_FREE, output);
        }
        if (output.contains("attempting double-free")) {
            return Verdict.located(Finding.Kind.DOUBLE_FREE, output);
        }
        return output.contains("heap-buffer-overflow") ? Verdict.located(Finding.Kind.OUT_OF_BOUNDS, output) : output;
    }

    @CanIgnoreReturnValue
    private String execute(String... command) throws IOException, InterruptedException {
        Path log = folder.resolve("output");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        // The simulator leaves wide gaps. With ASan's default of 16 bytes, a stray write may land in the next block.
        builder.environment()
                .put("ASAN_OPTIONS", "redzone=128:symbolize=0:detect_leaks=0:print_legend=0:malloc_context_size=0");
        builder.environment().remove("GLIBC_TUNABLES");
        Process process = builder.start();
        boolean ended = process.waitFor(5, TimeUnit.MINUTES);
        process.destroyForcibly();
        String output = Files.readString(log, ISO_8859_1);
        assertThat(ended && process.exitValue() == 0)
                .withFailMessage(() -> command[0] + " failed: " + output)
                .isTrue();
        return output;
    }
}
