package epsim.explore.internal.hunt;

import epsim.core.Finding;
import epsim.core.internal.trace.Replay;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.saved.SavedFailure;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import epsim.scenarios.internal.recipe.Recipe;
import java.nio.file.Path;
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
        ScenarioTarget written = write(stem, unplaced.scenario());
        // The same run again, so that its findings have the lines of the file.
        MinimalFailure minimal =
                target.runnerOf(written.resolved()).replay(unplaced.trace().schedule())
                                instanceof Replay.Followed followed
                        ? unplaced.with(followed.trace())
                        : unplaced;
        Finding finding = minimal.finding();
        Optional<Path> saved = archive.save(
                "hunt-" + minimal.scenario().provider(),
                new SavedFailure(
                        Optional.of(written.pinned()),
                        finding.signature(),
                        finding.message(),
                        minimal.trace().schedule()));
        return new FailureFiles(
                minimal,
                Optional.of(written.recipe().argument())
                        .filter(file -> !file.isEmpty())
                        .map(Path::of),
                saved,
                saved.map(archive::replayCommand).orElse(""));
    }

    /** Writes the application of a seed as it is, and says how to repeat that run. */
    String keepRun(String stem, long seed) {
        Recipe recipe = write(stem, target.applicationOf(seed).application()).recipe();
        return recipe.argument().isEmpty()
                ? "hunt with --first-seed " + seed + " --seeds 1 to repeat it"
                : "to repeat it: " + archive.replayCommand(recipe, HuntTarget.runSeedOf(seed));
    }

    /** The recipe's argument is the file, or empty if that could not be written. */
    private ScenarioTarget write(String stem, Scenario scenario) {
        String text = ScenarioWriter.write(scenario);
        String name = Archive.nameFor((scenario.provider() + "-" + stem).replaceAll("[^\\w-]", "_"), text);
        Optional<String> file = archive.write(name + ".yaml", text).map(Path::toString);
        return target.asScenario(
                name,
                file.orElse(""),
                file.map(path -> target.readBack(path, text)).orElse(scenario));
    }
}
