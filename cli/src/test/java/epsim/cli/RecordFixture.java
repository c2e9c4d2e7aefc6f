package epsim.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;

/** Builds programs against the system's libfabric, records them, and runs what was recorded. */
abstract class RecordFixture extends CommandFixture {
    @BeforeEach
    void findTools() throws Exception {
        Programs.require("cc");
        List<String> header = List.of("cc", "-fsyntax-only", "-include", "rdma/fabric.h", "-xc", "/dev/null");
        assumeTrue(
                Programs.finish(Programs.start(header, folder.resolve("header.txt"))) == 0,
                "libfabric's headers are not installed");
        environment = Map.of("PATH", System.getenv("PATH"), "HOME", folder.toString(), "FI_TCP_IFACE", "lo");
    }

    /** Copies one of the test's programs into the folder, and returns its path. */
    String source(String name) throws IOException {
        return write(name, Resources.toString(Resources.getResource(RecordFixture.class, "record/" + name), UTF_8));
    }

    String build(String name) throws Exception {
        source("common.h");
        return compile("cc", source(name + ".c"), "-lfabric");
    }

    String compile(String compiler, String source, String... options) throws Exception {
        String program = source.substring(0, source.lastIndexOf('.'));
        List<String> command = new ArrayList<>(List.of(compiler, "-g", "-pthread", source, "-o", program));
        command.addAll(List.of(options));
        Programs.run(command, folder.resolve("compiler.txt"));
        return program;
    }

    /** Records a shell script into app.yaml. What the script prints goes to printed.txt. */
    Ran record(String script) {
        return asTyped(List.of(
                "record",
                "--output",
                path("app.yaml"),
                "--",
                "sh",
                "-c",
                "cd \"$0\" && exec >printed.txt 2>&1 </dev/null && " + script,
                folder.toString()));
    }

    /** Records several commands at the cost of one. The first process of each gets app.0.yaml, app.1.yaml and so on. */
    Ran recordEach(List<String> commands) {
        return record(Streams.mapWithIndex(
                        commands.stream(),
                        (command, index) -> "PMI_RANK=" + index + " " + command + "; echo \"status $?\"")
                .collect(Collectors.joining("; ")));
    }

    Ran sweep(String file, int seeds, String... options) {
        List<String> arguments =
                new ArrayList<>(List.of("run", path(file), "--seeds", String.valueOf(seeds), "--jobs", "1"));
        arguments.addAll(List.of(options));
        return epsim(arguments.toArray(String[]::new));
    }

    void assertClean(String file, int seeds) {
        Ran ran = sweep(file, seeds);
        assertThat(ran.status()).as(read(file) + ran.out() + ran.err()).isZero();
    }

    /** Exports a scenario, and returns the program. */
    String exported(String file, String... options) throws Exception {
        Ran ran = epsim("export", path(file));
        assertThat(ran.status()).as(ran.err()).isZero();
        List<String> all = new ArrayList<>(List.of("-rdynamic", "-lfabric"));
        all.addAll(List.of(options));
        return compile("cc", write(file.replace(".yaml", "-export.c"), ran.out()), all.toArray(String[]::new));
    }
}
