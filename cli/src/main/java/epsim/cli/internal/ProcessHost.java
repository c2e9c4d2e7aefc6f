package epsim.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import epsim.reports.internal.result.Status;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;

/** The real process as a {@link Host}: its streams, its terminal and its signals. */
public final class ProcessHost {
    /** After a signal, a command that takes longer than this to wind up says that it is doing so. */
    private static final int QUIET_SECONDS = 2;

    private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();
    private volatile boolean listening;
    private volatile boolean interrupted;

    private ProcessHost() {}

    /** Runs a command, and returns its exit status. */
    public static int run(ToIntFunction<Host> command) {
        ProcessHost process = new ProcessHost();
        PrintWriter err = writer(FileDescriptor.err);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> process.windUp(err)));
        Host host = new Host(
                System.in,
                writer(FileDescriptor.out),
                err,
                System.getenv(),
                System.getProperty("epsim.launcher", "epsim"),
                new ProgressLine(err, ProgressLine::hasTerminal),
                process::listen,
                Stopwatch.createStarted());
        int status = Status.FAULT.exitStatus();
        try {
            status = command.applyAsInt(host);
            return status;
        } finally {
            process.exitStatus.complete(status);
        }
    }

    private BooleanSupplier listen() {
        listening = true;
        return () -> interrupted;
    }

    /** The JVM runs this on Ctrl-C and SIGTERM. Only halting from here can give the command's own exit status. */
    private void windUp(PrintWriter err) {
        if (listening && !exitStatus.isDone()) {
            interrupted = true;
            CompletableFuture.delayedExecutor(QUIET_SECONDS, TimeUnit.SECONDS).execute(() -> {
                err.println("epsim: finishing the results so far; 'kill -9 "
                        + ProcessHandle.current().pid() + "' ends it without them.");
                err.flush();
            });
            Runtime.getRuntime().halt(exitStatus.join());
        }
    }

    private static PrintWriter writer(FileDescriptor stream) {
        return new PrintWriter(new OutputStreamWriter(new StandardStream(stream), UTF_8));
    }

    /** A reader that has seen enough, as in {@code epsim list | head}, is no error. A full disk is. */
    private static final class StandardStream extends FileOutputStream {
        StandardStream(FileDescriptor stream) {
            super(stream);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            try {
                super.write(bytes, offset, length);
            } catch (IOException e) {
                if (!"Broken pipe".equals(e.getMessage())) {
                    throw e;
                }
            }
        }
    }
}
