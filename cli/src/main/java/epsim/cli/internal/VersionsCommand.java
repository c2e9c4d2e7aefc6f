package epsim.cli.internal;

import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.versions.Versions;
import epsim.reports.internal.result.Status;
import epsim.reports.internal.result.VersionsResult;
import epsim.reports.internal.text.VersionsText;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.recipe.Recipe;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "versions", description = "Shows the outcome on each upstream release, and the fix that changes it.")
final class VersionsCommand extends ScenarioCommand {
    @Parameters(paramLabel = "SCENARIO", description = "A file or a bundled name.")
    private String argument = "";

    @Mixin
    private BudgetOptions budget = new BudgetOptions();

    /** Every release is run. */
    @Override
    List<String> optionsLeftOut() {
        return List.of("--provider-version");
    }

    @Override
    Status execute(Host host) {
        Output output = reports.output(host);
        Recipe recipe = new ScenarioFinder(models.providers()).one(argument).with(scenario.overrides());
        ScenarioTarget target =
                whileModelStarts(workerOptions.single(), () -> Versions.onAnyRelease(recipe, models.providers()));
        Archive archive = models.archive(host, saved.folderIfGiven());
        VersionsResult versions = Versions.of(
                target,
                budget.budget(target.seeds(), Optional.empty()),
                workerOptions.start(host, budget.time()),
                archive);
        output.print(VersionsText.of(versions));
        boolean whole = versions.rows().size() >= target.catalogue().releases().size();
        return ArchiveOptions.check(host, archive)
                .and(reports.finish(output, versions))
                .and(whole ? Status.AS_EXPECTED : Status.INCONCLUSIVE);
    }
}
