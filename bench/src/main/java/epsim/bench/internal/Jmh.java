package epsim.bench.internal;

import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs a class's one benchmark method on one thread of a fresh JVM. */
final class Jmh {
    private static final int ITERATIONS = 5;

    private Jmh() {}

    /** The median over iterations of the seconds that one call takes, after {@code warmUpSeconds} of calls. */
    static double seconds(Effort effort, int warmUpSeconds, Class<?> benchmark, Map<String, ?> parameters)
            throws RunnerException {
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Pattern.quote(benchmark.getName() + "."))
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.SECONDS)
                .forks(1)
                // JMH copies a fork's warnings about its own use of Unsafe into the tables.
                .jvmArgsAppend("-XX:+IgnoreUnrecognizedVMOptions", "--sun-misc-unsafe-memory-access=allow")
                .warmupIterations(effort.of(warmUpSeconds, 0))
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(effort.of(ITERATIONS, 1))
                .measurementTime(TimeValue.milliseconds(effort.of(400, 20)))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
        parameters.forEach((name, value) -> options.param(name, value.toString()));
        return new Runner(options.build())
                .runSingle()
                .getPrimaryResult()
                .getStatistics()
                .getPercentile(50);
    }
}
