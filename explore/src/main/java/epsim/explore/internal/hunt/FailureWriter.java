package epsim.explore.internal.hunt;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import epsim.core.Finding;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.saved.SavedFailure;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.ScenarioWriter;
import epsim.scenarios.internal.recipe.Recipe;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes a hunt's scenarios and saved failures. A file that cannot be written costs no finding. */
public final class FailureWriter {
    private static final int HASH_DIGITS = 8;

    private final HuntTarget target;
    private final Path folder;
    private final Archive archive;
    private volatile @Nullable BadInputException problem;

    /** {@code archive} saves in the same folder. */
    public FailureWriter(HuntTarget target, Path folder, Archive archive) {
        this.target = target;
        this.folder = folder;
        this.archive = archive;
    }

    /** The first reason why something could not be saved. */
    public Optional<BadInputException> problem() {
        return Optional.ofNullable(problem).or(archive::problem);
    }

    /** Writes the scenario and its saved failure. */
    public FailureFiles keep(MinimalFailure minimal) {
        Finding finding = minimal.finding();
        Place place = minimal.place();
        String stem = place.kind().keyword()
                + place.rule()
                        .or(() -> place.functions().stream().findFirst())
                        .map(name -> "-" + name)
                        .orElse("");
        Recipe recipe = write(stem, minimal.scenario());
        Optional<Path> saved = archive.save(
                "hunt-" + minimal.scenario().provider(),
                new SavedFailure(
                        Optional.of(target.target(recipe.name(), recipe.argument(), recipe.scenario())
                                .pinned()),
                        finding.signature(),
                        finding.message(),
                        minimal.trace().schedule()));
        return new FailureFiles(
                minimal,
                Optional.of(recipe.argument()).filter(file -> !file.isEmpty()).map(Path::of),
                saved,
                saved.map(archive::replayCommand).orElse(""));
    }

    /** Writes the application of a seed as it is, and says how to repeat that run. */
    String keepRun(String stem, long seed) {
        Recipe recipe = write(stem, target.applicationOf(seed).application());
        return recipe.argument().isEmpty()
                ? "hunt with --first-seed " + seed + " --seeds 1 to repeat it"
                : "to repeat it: " + archive.replayCommand(recipe, HuntTarget.runSeedOf(seed));
    }

    /** The name depends on the content, so that hunts that share a folder overwrite nothing. */
    private Recipe write(String stem, Scenario scenario) {
        String text = ScenarioWriter.write(scenario);
        String name = (scenario.provider() + "-" + stem).replaceAll("[^\\w-]", "_") + "-"
                + Hashing.sha256().hashString(text, UTF_8).toString().substring(0, HASH_DIGITS);
        Path file = folder.resolve(name + ".yaml");
        try {
            UserFiles.write(file, text);
            return target.target(name, file.toString(), scenario).recipe();
        } catch (BadInputException e) {
            problem = problem == null ? e : problem;
            return target.target(name, "", scenario).recipe();
        }
    }
}
