package epsim.cli.internal;

import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.saved.SavedFailure;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.versions.Versions;
import epsim.explore.internal.workers.Workers;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import epsim.models.internal.catalogue.CatalogueException;
import epsim.reports.internal.result.Status;
import epsim.reports.internal.text.VersionsText;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.recipe.Recipe;
import epsim.upstream.internal.confirm.Confirmation;
import epsim.upstream.internal.confirm.Confirmer;
import epsim.upstream.internal.confirm.NoVerdictException;
import epsim.upstream.internal.confirm.report.ConfirmJson;
import epsim.upstream.internal.confirm.report.ConfirmJunit;
import epsim.upstream.internal.confirm.report.ConfirmPage;
import epsim.upstream.internal.confirm.report.ConfirmText;
import epsim.upstream.internal.confirm.report.IssueFolder;
import epsim.upstream.internal.confirm.report.RunLogs;
import epsim.upstream.internal.library.Library;
import epsim.upstream.internal.library.Workshop;
import epsim.upstream.internal.ucx.UcxConfirmer;
import epsim.upstream.internal.ucx.UcxExport;
import epsim.upstream.internal.ucx.UcxIssueFolder;
import epsim.upstream.internal.ucx.UcxLibrary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "confirm", description = "Makes the real libfabric or UCX fail the way the model does.")
final class ConfirmCommand extends Subcommand {
    @Parameters(paramLabel = "SCENARIO|FILE", description = "A scenario's file or bundled name, or a saved failure.")
    private String argument = "";

    @Option(
            names = "--libfabric",
            paramLabel = "PREFIX",
            description = "The folder that libfabric is installed in. Default: the system's. The model runs that"
                    + " library's release, unless --provider-version names another.")
    private Optional<String> prefix = Optional.empty();

    @Option(
            names = "--ucx",
            paramLabel = "PREFIX",
            description = "The same for UCX, on which the scenarios of ucp run.")
    private Optional<String> ucxPrefix = Optional.empty();

    @Option(
            names = "--time",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "Searches on the library for up to this time. Default: a fixed number of runs.")
    private Optional<Duration> time = Optional.empty();

    @Mixin
    private WorkerOptions workerOptions = new WorkerOptions();

    @Mixin
    private ScenarioOptions scenario = new ScenarioOptions();

    @Mixin
    private ModelOptions models = new ModelOptions();

    @Mixin
    private JsonOption json = new JsonOption();

    @Option(names = "--junit", paramLabel = "FILE", description = "Also writes JUnit XML.")
    private Optional<String> junit = Optional.empty();

    @Option(names = "--html", paramLabel = "FILE", description = "Also writes a page with the stacks side by side.")
    private Optional<String> html = Optional.empty();

    @Option(
            names = "--report",
            paramLabel = "DIR",
            description = "Writes a description and a reproducer, for an upstream issue, into this new folder.")
    private Optional<String> report = Optional.empty();

    @Option(
            names = "--logs",
            paramLabel = "DIR",
            description = "Keeps the plan and the output of every run on the library, in this new folder.")
    private Optional<String> logs = Optional.empty();

    /** The library decides how memory behaves, and no run on it can see a race. */
    @Override
    List<String> optionsLeftOut() {
        return List.of("--provider", "--memory", "--races", "--strategy", "--switch-at", "--platform-threads");
    }

    @Override
    Status execute(Host host) {
        Output output = new Output(
                host,
                Stream.of(json.file(), junit, html).flatMap(Optional::stream).toList());
        report.ifPresent(folder -> IssueFolder.requireUnused("--report", UserFiles.path(folder)));
        logs.ifPresent(folder -> IssueFolder.requireUnused("--logs", UserFiles.path(folder)));
        Path file = UserFiles.path(argument);
        Optional<SavedFailure> saved = !ScenarioFinder.looksLikeScenario(argument) && Files.exists(file)
                ? Optional.of(SavedFailure.read(file, models.providers()))
                : Optional.empty();
        Recipe recipe = saved.map(failure -> failure.scenarioIn(file))
                .orElseGet(() -> new ScenarioFinder(models.providers()).one(argument));
        boolean onUcx = runsOnUcx(recipe);
        Workers workers = workerOptions.start(host);
        try (Workshop workshop = new Workshop(host.environment())) {
            Library library = onUcx
                    ? UcxLibrary.find(ucxPrefix.map(UserFiles::path), workshop)
                    : Library.find(prefix.map(UserFiles::path), workshop);
            ScenarioTarget target = whileModelStarts(workers, () -> target(recipe, library, onUcx));
            RunLogs runLogs = new RunLogs(logs.map(UserFiles::path));
            Confirmation result;
            if (onUcx) {
                result = new UcxConfirmer(target, library, workshop, workers, time, runLogs).confirm();
            } else {
                Confirmer confirmer = new Confirmer(target, library, workshop, workers, time, runLogs);
                result = saved.map(failure -> confirmer.ofSaved(failure, file)).orElseGet(confirmer::ofScenario);
            }
            output.print(ConfirmText.of(result));
            return result.verdict()
                    .status()
                    .and(output.write(json.file(), () -> ConfirmJson.of(result).toJson()))
                    .and(output.write(junit, () -> ConfirmJunit.of(result)))
                    .and(output.write(html, () -> ConfirmPage.of(result)))
                    .and(guarded(host, "", () -> writeReport(host, target, result, workers)));
        } catch (NoVerdictException e) {
            host.tell("no verdict: " + e.getMessage());
            return Status.INCONCLUSIVE;
        }
    }

    /** Throws {@link BadInputException} if no library runs the scenario, or if the option of the other one is given. */
    private boolean runsOnUcx(Recipe recipe) {
        String provider = recipe.overrides().provider().orElse(recipe.scenario().provider());
        boolean onUcx = provider.equalsIgnoreCase(UcxExport.PROVIDER);
        if (!onUcx) {
            Confirmer.requireRunnable(provider);
        }
        if ((onUcx ? prefix : ucxPrefix).isPresent()) {
            throw new BadInputException(
                    option(!onUcx) + " is not for " + provider + ". Name its library with " + option(onUcx) + ".");
        }
        return onUcx;
    }

    private static String option(boolean onUcx) {
        return onUcx ? "--ucx" : "--libfabric";
    }

    private ScenarioTarget target(Recipe recipe, Library library, boolean onUcx) {
        try {
            return scenario.targetOn(library.release(), recipe, models.providers());
        } catch (CatalogueException e) {
            throw scenario.namesVersion()
                    ? e
                    : new BadInputException(
                            library.file() + " is " + library.name() + " " + library.version() + ". " + e.getMessage()
                                    + "\nName another library with " + option(onUcx) + ", or the model's version with"
                                    + " --provider-version.",
                            e);
        }
    }

    private Status writeReport(Host host, ScenarioTarget target, Confirmation result, Workers workers) {
        if (report.isPresent() && IssueFolder.sightings(result).isEmpty()) {
            host.tell("the library showed no failure, so nothing is written to " + report.get() + ".");
        } else if (report.isPresent()) {
            String releases = VersionsText.of(Versions.of(target, Budget.of(target.seeds()), workers, Archive.none()));
            if (target.provider().name().equals(UcxExport.PROVIDER)) {
                UcxIssueFolder.write(UserFiles.path(report.get()), result, releases);
            } else {
                IssueFolder.write(UserFiles.path(report.get()), result, releases);
            }
        }
        return Status.AS_EXPECTED;
    }
}
