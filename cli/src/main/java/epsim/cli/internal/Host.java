package epsim.cli.internal;

import com.google.common.base.Stopwatch;
import epsim.explore.internal.workers.Progress;
import epsim.formats.internal.text.Printable;
import java.io.InputStream;
import java.io.PrintWriter;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What a command may use of the world around it.
 *
 * @param launcher what the user typed to start epsim, for the commands that reports print
 * @param interruption asks to be told of Ctrl-C and SIGTERM, in place of being ended by them
 * @param clock has run since the command began
 */
public record Host(
        InputStream in,
        PrintWriter out,
        PrintWriter err,
        Map<String, String> environment,
        String launcher,
        Progress progress,
        Supplier<BooleanSupplier> interruption,
        Stopwatch clock) {

    /** A host with no terminal and no signals. */
    public static Host embedded(InputStream in, PrintWriter out, PrintWriter err, Map<String, String> environment) {
        return new Host(
                in, out, err, environment, "epsim", Progress.NONE, () -> () -> false, Stopwatch.createStarted());
    }

    /** A message on standard error. It may quote anything that a user's file holds. */
    void tell(String message) {
        out.flush();
        err.println("epsim: " + message.lines().map(Printable::of).collect(Collectors.joining("\n")));
        err.flush();
    }
}
