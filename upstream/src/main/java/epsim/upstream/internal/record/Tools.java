package epsim.upstream.internal.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.io.Resources;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The compiler and binutils of the user, and the temporary folder that they and the recorder write in. */
final class Tools implements AutoCloseable {
    private static final String SOURCES = "/epsim/upstream/internal/record/";
    private static final Pattern LOCAL_INCLUDE = Pattern.compile("^#include \"(.*)\"$", Pattern.MULTILINE);

    final Path folder;
    private final Map<String, String> environment;

    /** What a tool printed, and its exit status. */
    record Ran(int status, String output) {}

    Tools(Map<String, String> environment) {
        this.environment = environment;
        // LD_PRELOAD has no way to quote a space or a colon.
        String wanted = environment.getOrDefault("TMPDIR", "");
        Path parent = Path.of(wanted.matches("/[^\\s:$]*") && Files.isDirectory(Path.of(wanted)) ? wanted : "/tmp");
        try {
            folder = Files.createTempDirectory(parent, "epsim-record");
        } catch (IOException e) {
            throw new BadInputException(
                    "cannot make a folder in " + parent + ": " + UserFiles.reason(e) + ". Set TMPDIR to another place.",
                    e);
        }
    }

    /** Builds the library to preload. */
    Path buildRecorder() {
        String main = source("recorder.c");
        UserFiles.write(folder.resolve("recorder.c"), main);
        LOCAL_INCLUDE
                .matcher(main)
                .results()
                .forEach(it -> UserFiles.write(folder.resolve(it.group(1)), source(it.group(1))));
        String compiler = find("cc")
                .or(() -> find("gcc"))
                .orElseThrow(() -> new BadInputException("record needs cc, which is not on the PATH. Install gcc."));
        // dlsym in entry.c must end in a jump.
        List<String> options = Splitter.on(' ')
                .splitToList("-O1 -foptimize-sibling-calls -fPIC -shared -fvisibility=hidden -pthread -Wall -Wextra"
                        + " recorder.c -ldl -o recorder.so");
        Ran ran = run(compiler, options, "");
        if (ran.status() != 0) {
            throw new BadInputException(
                    ran.output().contains("rdma/fabric.h") && !ran.output().contains("In function")
                            ? "the compiler cannot find rdma/fabric.h. Install libfabric-dev (Debian) or"
                                    + " libfabric-devel (Fedora), or set CPATH to the folder that has rdma."
                            : "cannot build the recorder:\n" + ran.output());
        }
        return folder.resolve("recorder.so");
    }

    /** Where a program on the {@code PATH} is. */
    Optional<String> find(String name) {
        return Splitter.on(File.pathSeparator)
                .splitToStream(environment.getOrDefault("PATH", "/usr/bin:/bin"))
                .map(place -> new File(place.isEmpty() ? "." : place, name))
                .filter(file -> file.isFile() && file.canExecute())
                .map(File::getAbsolutePath)
                .findFirst();
    }

    Ran run(String tool, List<String> arguments, String input) {
        Path in = folder.resolve("input.txt");
        UserFiles.write(in, input);
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.concat(Stream.of(tool), arguments.stream()).toList())
                .directory(folder.toFile())
                .redirectInput(in.toFile())
                .redirectErrorStream(true);
        builder.environment().clear();
        builder.environment().putAll(environment);
        // No server is asked for symbols.
        builder.environment().remove("DEBUGINFOD_URLS");
        builder.environment().put("TMPDIR", folder.toString());
        try {
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Ran(process.onExit().join().exitValue(), output);
        } catch (IOException e) {
            throw new BadInputException("cannot run " + tool + ": " + UserFiles.reason(e) + ".", e);
        }
    }

    private static String source(String name) {
        try {
            return Resources.toString(Resources.getResource(Tools.class, SOURCES + name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
