package epsim.explore.internal.saved;

import epsim.core.Finding;
import epsim.core.internal.trace.Schedule;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.json.JsonFile;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.json.JsonValue;
import epsim.models.internal.catalogue.Catalogue;
import epsim.models.internal.catalogue.CatalogueException;
import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.json.StackJson;
import epsim.scenarios.internal.language.ScenarioException;
import epsim.scenarios.internal.recipe.Overrides;
import epsim.scenarios.internal.recipe.Recipe;
import epsim.scenarios.internal.recipe.StepLines;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A failing run as a file. Its choices are named, so it outlives the search strategies that a seed depends on.
 *
 * @param recipe with the version and every setting pinned; absent for a program that is no scenario
 * @param message what the finding said, for the reader of the file
 */
public record SavedFailure(Optional<Recipe> recipe, Finding.Signature signature, String message, Schedule schedule) {
    public String toJson() {
        JsonObject json = JsonObject.document()
                .put(
                        "finding",
                        StackJson.addDetail(
                                        new JsonObject()
                                                .put("kind", signature.kind().keyword()),
                                        signature)
                                .put("message", message)
                                .put("stack", StackJson.write(signature.stack())));
        return recipe.map(known -> StepLines.addTo(known.writeTo(json), known.scenario()))
                .orElse(json)
                .put("schedule", ScheduleJson.write(schedule))
                .toJson();
    }

    /** Its recipe, for a command that cannot do without one. */
    public Recipe scenarioIn(Path file) {
        return recipe.orElseThrow(() -> new BadInputException(
                file + " holds no scenario. A Java program saved it, and only that program can replay it."));
    }

    /** Throws {@link BadInputException} or {@link ScenarioException} for a file that is damaged or something else. */
    public static SavedFailure read(Path file, Providers providers) {
        JsonValue json = JsonFile.read(file);
        if (json.find("scenarios").isPresent()) {
            throw new BadInputException(
                    file + " is a report, not a saved failure. Replay the \"replayFile\" of one of its findings.");
        }
        JsonValue finding = json.get("finding");
        return new SavedFailure(
                json.find("scenario").map(unused -> known(Recipe.read(json, file, providers), file, providers)),
                StackJson.readSignature(finding),
                finding.get("message").text(),
                ScheduleJson.read(json.get("schedule")));
    }

    /** A fix of somebody's own checkout, or a release of a newer epsim, must not look like a mistake in an option. */
    private static Recipe known(Recipe recipe, Path file, Providers providers) {
        Overrides pinned = recipe.overrides();
        try {
            providers
                    .catalogue(providers.named(
                            pinned.provider().orElse(recipe.scenario().provider())))
                    .resolve(pinned.version().orElse(Catalogue.LATEST), pinned.withFixes(), pinned.withoutFixes());
            return recipe;
        } catch (CatalogueException e) {
            throw new BadInputException(file + " was saved on something that this epsim lacks: " + e.getMessage(), e);
        }
    }
}
