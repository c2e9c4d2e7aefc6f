package epsim.cli;

import epsim.cli.internal.Epsim;
import epsim.cli.internal.ProcessHost;

/** The {@code epsim} command. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(ProcessHost.run(host -> Epsim.run(host, arguments)));
    }
}
