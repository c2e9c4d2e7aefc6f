package epsim.cli.internal;

import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.result.Status;
import epsim.upstream.internal.record.OutputFiles;
import epsim.upstream.internal.record.Recorder;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "record",
        description = "Runs a program, and writes its libfabric calls as a scenario. The exit status is the program's.",
        modelTransformer = RecordCommand.OptionsFirst.class)
final class RecordCommand extends Subcommand {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Where to write it. Each rank of an MPI gets its own, such as app.0.yaml. Default: app.yaml.")
    private String output = "app.yaml";

    @Parameters(
            paramLabel = "COMMAND",
            arity = "1..*",
            description = "A dynamically linked program and its arguments, best after '--'.")
    private List<String> command = List.of();

    private int programsStatus;

    /** What follows the program's name is the program's. */
    static final class OptionsFirst implements IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec spec) {
            spec.parser().stopAtPositional(true);
            return spec;
        }
    }

    @Override
    Status execute(Host host) {
        OutputFiles files = new OutputFiles(output);
        try (Recorder recorder = new Recorder(host.environment())) {
            programsStatus = recorder.run(command, host.interruption().get());
            List<Recorder.Recorded> scenarios = recorder.scenarios(Providers.load());
            files.write(scenarios).forEach(host::tell);
            if (scenarios.isEmpty()) {
                host.tell("no scenario was written, since " + command.get(0) + " was not seen to open a libfabric"
                        + " domain. A program that is static or setuid, or that has libfabric linked in,"
                        + " cannot be recorded.");
            }
        }
        return Status.AS_EXPECTED;
    }

    @Override
    int exitStatus(Status status) {
        return status == Status.AS_EXPECTED ? programsStatus : status.exitStatus();
    }
}
