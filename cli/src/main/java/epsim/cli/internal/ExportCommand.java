package epsim.cli.internal;

import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Status;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.recipe.Recipe;
import epsim.upstream.internal.export.Export;
import epsim.upstream.internal.ucx.UcxExport;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Prints a C program that makes the same calls against the real libfabric or UCX.")
final class ExportCommand extends Subcommand {
    @Parameters(paramLabel = "SCENARIO", description = "A file or a bundled name.")
    private String argument = "";

    @Mixin
    private ScenarioOptions scenario = new ScenarioOptions();

    @Mixin
    private ModelOptions models = new ModelOptions();

    /** Nothing is simulated. */
    @Override
    List<String> optionsLeftOut() {
        return List.of("--memory", "--races", "--strategy", "--switch-at", "--step-limit", "--platform-threads");
    }

    @Override
    Status execute(Host host) {
        Recipe recipe = new ScenarioFinder(models.providers()).one(argument);
        ScenarioTarget target = whileModelStarts(Workers.of(1), () -> scenario.target(recipe, models.providers()));
        if (target.provider().name().equals(UcxExport.PROVIDER)) {
            UcxExport export = new UcxExport(target);
            return print(host, export.program(), export.limits(), export.commands());
        }
        Export export = new Export(target);
        return print(host, export.program(), export.limits(), export.commands());
    }

    private static Status print(Host host, String program, List<String> limits, List<String> commands) {
        host.out().print(program);
        limits.forEach(host::tell);
        host.tell("Save the program as reproducer.c. To build and run it:\n"
                + String.join("\n", commands).indent(4));
        return Status.AS_EXPECTED;
    }
}
