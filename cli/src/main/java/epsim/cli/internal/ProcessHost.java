package epsim.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import epsim.reports.internal.result.Status;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;

/** The real process as a {@link Host}: its streams, its terminal and its signals. */
public final class ProcessHost {
    /** How long a command may take to wind up after a signal. */
    private static final int GRACE_SECONDS = 25;

    private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();
    private volatile boolean listening;
    private volatile boolean interrupted;

    private ProcessHost() {}

    /** Runs a command, and returns its exit status. */
    public static int run(ToIntFunction<Host> command) {
        ProcessHost process = new ProcessHost();
        Runtime.getRuntime().addShutdownHook(new Thread(process::windUp));
        PrintWriter err = writer(FileDescriptor.err);
        int status = command.applyAsInt(new Host(
                System.in,
                writer(FileDescriptor.out),
                err,
                System.getenv(),
                System.getProperty("epsim.launcher", "epsim"),
                new ProgressLine(err, ProgressLine::hasTerminal),
                process::listen));
        process.exitStatus.complete(status);
        return status;
    }

    private BooleanSupplier listen() {
        listening = true;
        return () -> interrupted;
    }

    /** The JVM runs this on Ctrl-C and SIGTERM. Only halting from here can give the command's own exit status. */
    private void windUp() {
        if (listening && !exitStatus.isDone()) {
            interrupted = true;
            Runtime.getRuntime()
                    .halt(exitStatus
                            .completeOnTimeout(Status.INCONCLUSIVE.exitStatus(), GRACE_SECONDS, TimeUnit.SECONDS)
                            .join());
        }
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8));
    }
}
