package epsim.scenarios.internal.recipe;

import com.google.common.base.Splitter;
import epsim.core.Options;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.json.JsonValue;
import epsim.formats.internal.text.Words;
import epsim.models.internal.catalogue.Providers;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.read.ScenarioLoader;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A scenario and the user's choices: what a saved failure or a shard needs to rebuild its program.
 *
 * @param name what reports call it
 * @param argument what names it on the command line, a path or a bundled name; empty if it exists only in memory
 */
public record Recipe(String name, String argument, Scenario scenario, Overrides overrides) {
    public Recipe with(Overrides other) {
        return new Recipe(name, argument, scenario, other);
    }

    /** Adds the recipe's fields to an object. */
    public JsonObject writeTo(JsonObject json) {
        Options options = overrides.options();
        return json.put("name", name)
                .put("source", argument)
                .put("provider", overrides.provider())
                .put("version", overrides.version())
                .put("withFixes", overrides.withFixes())
                .put("withoutFixes", overrides.withoutFixes())
                .put("settings", overrides.settings())
                .put("faults", Optional.of(overrides.faults()).filter(added -> !added.isEmpty()))
                .put("memory", overrides.memory().map(Words::keyword))
                .put("strategy", Words.keyword(options.strategy()))
                .put("switchAt", Words.keyword(options.switching()))
                .put("races", options.races())
                .put("stepLimit", options.stepLimit())
                .put(
                        "scenario",
                        Splitter.on('\n')
                                .splitToList(ScenarioWriter.write(scenario).stripTrailing()));
    }

    /** Reads what {@link #writeTo} wrote into {@code file}. */
    public static Recipe read(JsonValue json, Path file, Providers providers) {
        Map<String, String> settings = new LinkedHashMap<>();
        json.get("settings").fields().forEach((name, value) -> settings.put(name, value.text()));
        Options options = Options.defaults()
                .withStrategy(json.get("strategy").keyword(EnumSet.allOf(Options.Strategy.class)))
                .withSwitching(json.get("switchAt").keyword(EnumSet.allOf(Options.Switching.class)))
                .withRaces(json.get("races").flag())
                .withStepLimit((int) json.get("stepLimit").number(1, Integer.MAX_VALUE));
        Overrides overrides = new Overrides(
                json.find("provider").map(JsonValue::text),
                json.find("version").map(JsonValue::text),
                json.get("withFixes").texts(),
                json.get("withoutFixes").texts(),
                settings,
                json.find("memory").map(memory -> memory.keyword(EnumSet.allOf(Options.Memory.class))),
                options,
                json.find("faults").map(JsonValue::texts).orElse(List.of()));
        String text = String.join("\n", json.get("scenario").texts()) + "\n";
        Scenario scenario = ScenarioLoader.ofAnyVersion(providers).load(file + " (its scenario)", text);
        return new Recipe(
                json.get("name").text(), json.get("source").text(), StepLines.restore(scenario, json), overrides);
    }
}
