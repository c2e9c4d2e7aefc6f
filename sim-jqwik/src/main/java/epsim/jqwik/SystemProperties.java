package epsim.jqwik;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import epsim.core.Options;
import epsim.core.Program;
import epsim.core.internal.Runner;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.workers.Workers;
import java.nio.file.Path;

/** The system properties with which a job steers all tests at once. */
final class SystemProperties {
    static final String SEED = "epsim.seed";
    static final String DEPTH = "epsim.depth";
    static final String OUT = "epsim.out";

    private static final long MOST_DEPTH = 1_000_000;

    // Every entry point comes through this class, and its initializer runs once.
    static {
        if (!Runner.hasContinuations()) {
            System.err.println("epsim: runs use platform threads. They are far faster on JDK 21 or newer with the JVM"
                    + " option --add-exports java.base/jdk.internal.vm=ALL-UNNAMED");
        }
    }

    private SystemProperties() {}

    static long seed() {
        return number(SEED, 0, Budget.LIMIT);
    }

    static long deepened(long runs) {
        return runs * number(DEPTH, 1, MOST_DEPTH);
    }

    static Budget budget(long seeds) {
        return Budget.from(seed(), deepened(seeds));
    }

    static Archive archive() {
        return Archive.in(Path.of(System.getProperty(OUT, "epsim-out")).toAbsolutePath());
    }

    static Runner runner(Program program, Options options) {
        return new Runner(program, options);
    }

    /** The test runner decides how many cores are used. */
    static Workers workers() {
        return Workers.of(1);
    }

    private static long number(String property, long min, long max) {
        String text = System.getProperty(property, "1");
        Long value = Longs.tryParse(text.strip());
        checkArgument(
                value != null && value >= min && value <= max,
                "-D%s=%s: give a whole number from %s to %s",
                property,
                text,
                min,
                max);
        return requireNonNull(value);
    }
}
