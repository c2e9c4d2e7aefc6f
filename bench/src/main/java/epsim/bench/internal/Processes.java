package epsim.bench.internal;

import static com.google.common.base.Preconditions.checkState;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Runs other programs. */
final class Processes {
    private static final String FIGURES = "figures:";

    private Processes() {}

    /** What a command wrote to both streams. It must end with status 0. */
    static String run(Path folder, List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        int status = process.waitFor();
        checkState(status == 0, "%s ended with status %s:\n%s", command.get(0), status, output);
        return output;
    }

    /** How long such a command takes. */
    static double seconds(Path folder, List<String> command) throws IOException, InterruptedException {
        Stopwatch clock = Stopwatch.createStarted();
        run(folder, command);
        return clock.elapsed().toNanos() / 1e9;
    }

    /** Runs a main class in a JVM like this one, and returns what it passed to {@link #answer}. */
    static double[] fork(List<String> jvmOptions, Class<?> main, Object... arguments)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        Arrays.stream(arguments).map(Object::toString).forEach(command::add);
        return run(Path.of("."), command)
                .lines()
                .filter(line -> line.startsWith(FIGURES))
                .flatMap(line -> Splitter.on(' ').splitToStream(line).skip(1))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }

    /** In a forked JVM: hands figures back. */
    static void answer(double... figures) {
        System.out.println(FIGURES
                + Arrays.stream(figures).mapToObj(figure -> " " + figure).collect(Collectors.joining()));
    }
}
