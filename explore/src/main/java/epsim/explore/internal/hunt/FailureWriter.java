package epsim.explore.internal.hunt;

import com.google.common.io.Files;
import epsim.core.Finding;
import epsim.core.internal.trace.Replay;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.saved.SavedFailure;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.reports.internal.result.Attachment;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import epsim.scenarios.internal.recipe.Recipe;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Writes a hunt's scenarios and saved failures into an archive. */
public record FailureWriter(HuntTarget target, Archive archive) {
    /** Writes the scenario and its saved failure. */
    public FailureFiles keep(MinimalFailure unplaced) {
        Place place = unplaced.place();
        String stem = place.kind().keyword()
                + place.rule()
                        .or(() -> place.functions().stream().findFirst())
                        .map(name -> "-" + name)
                        .orElse("");
        Attachment scenarioFile = fileOf(stem, unplaced.scenario());
        ScenarioTarget written = write(scenarioFile, unplaced.scenario());
        // The same run again, so that its findings have the lines of the file.
        MinimalFailure minimal =
                target.runnerOf(written.resolved()).replay(unplaced.trace().schedule())
                                instanceof Replay.Followed followed
                        ? unplaced.with(followed.trace())
                        : unplaced;
        Finding finding = minimal.finding();
        Attachment failureFile = archive.attach(
                "hunt-" + minimal.scenario().provider(),
                new SavedFailure(
                        Optional.of(written.pinned()),
                        finding.signature(),
                        finding.message(),
                        minimal.trace().schedule()));
        Optional<Path> saved = archive.write(failureFile);
        return new FailureFiles(
                minimal,
                Optional.of(written.recipe().argument())
                        .filter(file -> !file.isEmpty())
                        .map(Path::of),
                saved,
                saved.map(archive::replayCommand).orElse(""),
                List.of(failureFile, scenarioFile));
    }

    /** Writes the application of a seed as it is, and says how to repeat that run. */
    String keepRun(String stem, long seed) {
        Scenario application = target.applicationOf(seed).application();
        Recipe recipe = write(fileOf(stem, application), application).recipe();
        return recipe.argument().isEmpty()
                ? "hunt with --first-seed " + seed + " --seeds 1 to repeat it"
                : "to repeat it: " + archive.replayCommand(recipe, HuntTarget.runSeedOf(seed));
    }

    private Attachment fileOf(String stem, Scenario scenario) {
        String text = ScenarioWriter.write(scenario);
        String name = Archive.nameFor((scenario.provider() + "-" + stem).replaceAll("[^\\w-]", "_"), text);
        return archive.attachScenario(name + ".yaml", text);
    }

    /** The recipe's argument is the file, or empty if that could not be written. */
    private ScenarioTarget write(Attachment yaml, Scenario scenario) {
        Optional<String> file = archive.write(yaml).map(Path::toString);
        return target.asScenario(
                Files.getNameWithoutExtension(yaml.name()),
                file.orElse(""),
                file.map(path -> target.readBack(path, yaml.content())).orElse(scenario));
    }
}
