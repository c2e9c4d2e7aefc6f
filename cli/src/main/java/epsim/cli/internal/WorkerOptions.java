package epsim.cli.internal;

import epsim.core.internal.Runner;
import epsim.explore.internal.workers.Deadline;
import epsim.explore.internal.workers.Progress;
import epsim.explore.internal.workers.Workers;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The threads that do the work. */
final class WorkerOptions {
    @Option(
            names = "--jobs",
            paramLabel = "N",
            converter = Converters.Jobs.class,
            description = "How many cores to use. Default: all. The result does not depend on it.")
    private int jobs = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--watchdog",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "Reports a model that runs this long without reaching the scheduler. Default: 10s.")
    private Duration patience = Workers.DEFAULT_PATIENCE;

    /** From this call on, Ctrl-C and SIGTERM ask the workers to stop. Call it once. */
    Workers start(Host host) {
        return start(host, Optional.empty());
    }

    /** The same, for a command that has only so much time from its beginning. */
    Workers start(Host host, Optional<Duration> time) {
        if (!Runner.hasContinuations()) {
            host.tell("this JVM offers no continuations, so runs use platform threads. JDK 21 or newer is far faster.");
        }
        return new Workers(
                jobs, host.interruption().get(), host.progress(), patience, Deadline.after(host.clock(), time));
    }

    /** For a single run, which a signal may simply end. */
    Workers single() {
        return new Workers(
                1, () -> false, Progress.NONE, patience, Workers.of(1).deadline());
    }
}
