package epsim.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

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
    /** How long a command may take to wind up after a signal. */
    private static final int GRACE_SECONDS = 25;

    private static final int UNFINISHED = -1;

    private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();
    private volatile boolean listening;
    private volatile boolean interrupted;

    private ProcessHost() {}

    /** Runs a command, and returns its exit status. */
    public static int run(ToIntFunction<Host> command) {
        ProcessHost process = new ProcessHost();
        PrintWriter err = writer(FileDescriptor.err);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> process.windUp(err)));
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
    private void windUp(PrintWriter err) {
        if (listening && !exitStatus.isDone()) {
            interrupted = true;
            int status = exitStatus
                    .completeOnTimeout(UNFINISHED, GRACE_SECONDS, TimeUnit.SECONDS)
                    .join();
            if (status == UNFINISHED) {
                err.println(
                        "epsim: the reports were not ready " + GRACE_SECONDS + " s after the signal, and are lost.");
                err.flush();
            }
            Runtime.getRuntime().halt(status == UNFINISHED ? Status.INCONCLUSIVE.exitStatus() : status);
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
