package epsim.cli.internal;

import epsim.explore.internal.target.ScenarioTarget;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.recipe.Recipe;
import picocli.CommandLine.Mixin;

/** A command that runs scenarios and reports on them, with the options that all such commands have. */
abstract class ScenarioCommand extends Subcommand {
    @Mixin
    ScenarioOptions scenario = new ScenarioOptions();

    @Mixin
    WorkerOptions workerOptions = new WorkerOptions();

    @Mixin
    ModelOptions models = new ModelOptions();

    @Mixin
    ArchiveOptions saved = new ArchiveOptions();

    @Mixin
    ReportOptions reports = new ReportOptions();

    /** The file or bundled scenario that an argument names, under the options. */
    final ScenarioTarget target(String argument) {
        return target(new ScenarioFinder(models.providers()).one(argument));
    }

    final ScenarioTarget target(Recipe recipe) {
        return whileModelStarts(workerOptions.single(), () -> scenario.target(recipe, models.providers()));
    }
}
