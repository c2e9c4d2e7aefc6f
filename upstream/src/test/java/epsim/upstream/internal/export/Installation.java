package epsim.upstream.internal.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A real libfabric, and the compiler that builds against it.
 *
 * @param prefix the folder with its {@code lib}; absent for the system's. If it has no headers, programs are built
 *     against the system's library and load this one
 */
record Installation(Optional<Path> prefix) {
    static final Installation SYSTEM = new Installation(Optional.empty());

    /** Further prefixes, separated as in {@code PATH}. */
    private static final String PREFIXES = "EPSIM_LIBFABRIC";

    /** Freed memory is overwritten, so that its use tends to crash. Short queues make rxm cheap to open. */
    private static final Map<String, String> POISONING = Map.of(
            "GLIBC_TUNABLES", "glibc.malloc.perturb=165:glibc.malloc.tcache_count=0",
            "FI_OFI_RXM_MSG_RX_SIZE", "16");

    /** What a process printed, and its exit status. */
    record Ran(int status, String output) {}

    static List<Installation> all() {
        return Stream.concat(
                        Stream.of(SYSTEM),
                        Splitter.on(File.pathSeparator)
                                .omitEmptyStrings()
                                .splitToStream(System.getenv().getOrDefault(PREFIXES, ""))
                                .map(folder -> new Installation(
                                        Optional.of(Path.of(folder).toAbsolutePath()))))
                .toList();
    }

    /** Those that the efa model has a version for, which Debian's is too old to be. Skips the test if there is none. */
    static List<Installation> withEfa() {
        List<Installation> further = all().stream().skip(1).toList();
        assumeFalse(further.isEmpty(), PREFIXES + " names no libfabric of 2.1.0 or later");
        return further;
    }

    /** Skips the test if the software EFA device cannot be built against this installation. */
    void requireVerbsHeaders(Path folder) throws IOException, InterruptedException {
        assumeTrue(hasHeader("infiniband/efadv.h", folder), "rdma-core's headers are not installed");
    }

    private boolean hasHeader(String header, Path folder) throws IOException, InterruptedException {
        return run(gcc("-E", "-include", header, "-xc", "/dev/null"), folder).status() == 0;
    }

    /** Its release, such as 1.17.0. Skips the test if gcc or libfabric's headers are missing. */
    String release(Path folder) throws IOException, InterruptedException {
        assumeTrue(
                Splitter.on(File.pathSeparator)
                        .splitToStream(System.getenv("PATH"))
                        .anyMatch(place -> Files.isExecutable(Path.of(place, "gcc"))),
                "gcc is not installed");
        assumeTrue(hasHeader("rdma/fabric.h", folder), "libfabric's headers are not installed");
        // Without this, the program would quietly load the system's library.
        prefix.ifPresent(place -> assertThat(place.resolve("lib/libfabric.so.1"))
                .as(PREFIXES + " names an installation")
                .exists());
        Path program = compile("""
                #include <stdio.h>
                #include <rdma/fabric.h>
                int main(void) { fputs(fi_tostr("", FI_TYPE_VERSION), stdout); }
                """, folder);
        return run(List.of(program.toString()), folder).output();
    }

    /** Any warning fails the test. */
    Path compile(String source, Path folder) throws IOException, InterruptedException {
        Path file = Files.writeString(folder.resolve("program.c"), source);
        Path program = folder.resolve("program");
        List<String> command =
                gcc("-Wall", "-Wextra", "-pthread", "-rdynamic", file.toString(), "-lfabric", "-o", program.toString());
        assertThat(run(command, folder)).isEqualTo(new Ran(0, ""));
        return program;
    }

    static Ran run(List<String> command, Path folder) throws IOException, InterruptedException {
        return run(command, folder, POISONING);
    }

    /** Exported programs end by themselves; the limit here is for a fault in them. */
    static Ran run(List<String> command, Path folder, Map<String, String> variables)
            throws IOException, InterruptedException {
        Path log = folder.resolve("output.txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(variables);
        builder.environment().remove("LD_LIBRARY_PATH");
        Process process = builder.start();
        try {
            assertThat(process.waitFor(30, TimeUnit.MINUTES))
                    .as("%s ends", command)
                    .isTrue();
            return new Ran(process.exitValue(), new String(Files.readAllBytes(log), UTF_8));
        } finally {
            process.destroyForcibly();
        }
    }

    List<String> gcc(String... arguments) {
        List<String> command = new ArrayList<>(List.of("gcc"));
        prefix.ifPresent(place -> command.addAll(
                List.of("-I" + place + "/include", "-L" + place + "/lib", "-Wl,-rpath," + place + "/lib")));
        command.addAll(List.of(arguments));
        return command;
    }

    @Override
    public String toString() {
        return prefix.map(Path::toString).orElse("the system's libfabric");
    }
}
