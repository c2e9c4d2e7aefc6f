package epsim.cli.internal;

import epsim.core.Options;
import epsim.reports.internal.result.Status;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The top command. A new command is one class, and one line in {@link #COMMANDS}. */
@Command(
        name = "epsim",
        description = "A deterministic simulator of provider endpoint lifecycles.",
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "",
            "Exit status: 0 as expected, 1 an unexpected finding or an unmet expectation, 2 bad usage or input,",
            "3 inconclusive, 70 a fault in epsim or in a model."
        },
        mixinStandardHelpOptions = true,
        abbreviateSynopsis = true,
        sortOptions = false,
        usageHelpWidth = 110,
        scope = ScopeType.INHERIT)
public final class Epsim {
    /** The jar's manifest has it. */
    static final String VERSION =
            Objects.requireNonNullElse(Epsim.class.getPackage().getImplementationVersion(), "unpackaged");

    private static final List<Class<? extends Subcommand>> COMMANDS = List.of(
            RunCommand.class,
            ReplayCommand.class,
            ProveCommand.class,
            VersionsCommand.class,
            HuntCommand.class,
            RecordCommand.class,
            ExportCommand.class,
            ConfirmCommand.class,
            TriageCommand.class,
            MergeCommand.class,
            DriftCommand.class,
            ListCommand.class,
            NewCommand.class);

    final Host host;

    private Epsim(Host host) {
        this.host = host;
    }

    /** Runs a command line, and returns its exit status. */
    public static int run(Host host, String... arguments) {
        CommandLine line = commandLine(host, arguments);
        int status;
        if (arguments.length == 0) {
            line.usage(host.err());
            status = Status.BAD_INPUT.exitStatus();
        } else {
            status = line.execute(arguments);
        }
        if (host.out().checkError()) {
            host.tell("cannot write to standard output: it is closed, or the disk is full.");
            status = status == Status.FAULT.exitStatus() ? status : Status.BAD_INPUT.exitStatus();
        }
        host.err().flush();
        return status;
    }

    /** picocli reflects on each command that it is given, so it gets only the one that is named, if one is. */
    static CommandLine commandLine(Host host, String... arguments) {
        List<Class<? extends Subcommand>> named = COMMANDS.stream()
                .filter(command -> arguments.length > 0
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        CommandLine line = new CommandLine(new Epsim(host));
        line.getCommandSpec().version("epsim " + VERSION);
        (named.isEmpty() ? COMMANDS : named).forEach(command -> line.addSubcommand(subcommand(command)));
        if (named.isEmpty()) {
            line.addSubcommand(new CommandLine.HelpCommand());
        }
        return line.setOut(host.out())
                .setErr(host.err())
                .setExpandAtFiles(false)
                .registerConverter(Options.Memory.class, Converters.keyword(Options.Memory.class))
                .registerConverter(Options.Strategy.class, Converters.keyword(Options.Strategy.class))
                .registerConverter(Options.Switching.class, Converters.keyword(Options.Switching.class))
                .registerConverter(GateOptions.Allowed.class, Converters.keyword(GateOptions.Allowed.class))
                .setParameterExceptionHandler((mistake, unused) -> badUsage(host, mistake));
    }

    private static CommandLine subcommand(Class<? extends Subcommand> type) {
        CommandLine line = new CommandLine(type);
        CommandSpec spec = line.getCommandSpec();
        line.<Subcommand>getCommand().optionsLeftOut().forEach(name -> spec.remove(spec.findOption(name)));
        return line;
    }

    private static int badUsage(Host host, ParameterException mistake) {
        String suggestion = mistake instanceof UnmatchedArgumentException unmatched
                        && !unmatched.getSuggestions().isEmpty()
                ? " Did you mean " + String.join(" or ", unmatched.getSuggestions()) + "?"
                : "";
        host.tell(String.valueOf(mistake.getMessage()).replaceFirst("\\.?$", ".") + suggestion + "\nSee '"
                + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return Status.BAD_INPUT.exitStatus();
    }
}
