package epsim.cli.internal;

import epsim.core.internal.trace.Trace;
import epsim.explore.internal.replay.Replays;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.saved.SavedFailure;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Status;
import epsim.reports.internal.story.Story;
import epsim.reports.internal.text.TextReport;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "replay", description = "Runs one seed or saved failure again and explains it.")
final class ReplayCommand extends ScenarioCommand {
    @Parameters(paramLabel = "SCENARIO|FILE", description = "A scenario, with --seed; or a saved failure, without.")
    private String argument = "";

    @Option(names = "--seed", paramLabel = "S", converter = Converters.Seed.class, description = "The seed to run.")
    private Optional<Long> seed = Optional.empty();

    @Option(names = "--full-story", description = "Shows everything that happened, not only what led to the failure.")
    private boolean fullStory;

    @Override
    Status execute(Host host) {
        Output output = reports.output(host);
        Archive archive = models.archive(host, saved.folderIfGiven());
        Replays replays = new Replays(workerOptions.single(), archive);
        ScenarioResult result = seed.isPresent() ? replays.seed(target(argument), seed.get()) : ofFile(replays);
        Trace trace = ((Search.Replayed) result.search()).trace();
        output.print(TextReport.of(result, String.join("\n", fullStory ? Story.full(trace) : Story.brief(trace))));
        return ArchiveOptions.check(host, archive).and(reports.finish(output, List.of(result)));
    }

    private ScenarioResult ofFile(Replays replays) {
        if (ScenarioFinder.looksLikeScenario(argument)) {
            throw new BadInputException(
                    argument + " is a scenario. Say which run with --seed S, or name a saved failure.");
        }
        if (scenario.changesTheSearch()) {
            throw new BadInputException("a saved failure has its own memory mode and schedule. Drop --memory,"
                    + " --strategy and --switch-at, or run the scenario with them.");
        }
        Path file = UserFiles.path(argument);
        SavedFailure failure = SavedFailure.read(file, models.providers());
        return replays.saved(target(failure.scenarioIn(file)), failure, file);
    }
}
