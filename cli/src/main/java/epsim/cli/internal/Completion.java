package epsim.cli.internal;

import java.io.InputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.util.Map;
import picocli.AutoComplete;

/** Prints the completion script for bash and zsh. The build puts it in the archive. */
public final class Completion {
    private Completion() {}

    public static void main(String[] arguments) {
        PrintWriter nowhere = new PrintWriter(Writer.nullWriter());
        Host host = Host.embedded(InputStream.nullInputStream(), nowhere, nowhere, Map.of());
        System.out.print(AutoComplete.bash("epsim", Epsim.commandLine(host)));
    }
}
