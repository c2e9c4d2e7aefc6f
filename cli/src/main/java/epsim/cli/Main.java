package epsim.cli;

import epsim.cli.internal.Epsim;
import epsim.cli.internal.Host;
import epsim.cli.internal.ProcessHost;
import java.io.PrintWriter;

/** The {@code epsim} command. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(ProcessHost.run(host -> Epsim.run(host, arguments)));
    }

    /** Runs a command in this process, and returns its exit status. */
    public static int run(PrintWriter out, PrintWriter err, String... arguments) {
        return Epsim.run(Host.embedded(System.in, out, err, System.getenv()), arguments);
    }
}
