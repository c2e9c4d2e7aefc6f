package epsim.scenarios.internal.recipe;

import com.google.common.collect.Streams;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.json.JsonValue;
import epsim.scenarios.internal.language.Origin;
import epsim.scenarios.internal.language.Position;
import epsim.scenarios.internal.language.Scenario;
import epsim.scenarios.internal.language.Steps;
import java.util.List;
import java.util.Optional;

/**
 * Where each step of a scenario stands in its file. A stored scenario is written afresh, without comments, so it needs
 * these to point into the file that its author has.
 *
 * @param lines in the order of {@link Steps#of}
 */
public record StepLines(String file, List<Integer> lines) {
    /** Empty for a scenario that stands in no file. */
    public static Optional<StepLines> of(Scenario scenario) {
        List<Position> positions =
                Steps.of(scenario).stream().map(scenario.origin()::positionOf).toList();
        return positions.stream()
                .findFirst()
                .filter(first -> first.line() > 0)
                .map(first -> new StepLines(
                        first.file(), positions.stream().map(Position::line).toList()));
    }

    /** Adds the field {@code stepLines}. */
    public static JsonObject addTo(JsonObject json, Scenario scenario) {
        return json.put(
                "stepLines",
                of(scenario)
                        .map(known -> new JsonObject().put("file", known.file).put("lines", known.lines)));
    }

    /** The scenario, with its steps where {@code json} says that they stood. Steps that were added by hand void that. */
    static Scenario restore(Scenario scenario, JsonValue json) {
        return json.find("stepLines")
                .map(stored -> new StepLines(
                        stored.get("file").text(),
                        stored.get("lines").items(line -> (int) line.number(1, Integer.MAX_VALUE))))
                .filter(stored -> stored.lines.size() == Steps.of(scenario).size())
                .map(stored -> stored.placeIn(scenario, scenario.origin()))
                .orElse(scenario);
    }

    /** The scenario with this origin, which learns where its steps are. */
    public Scenario placeIn(Scenario scenario, Origin origin) {
        Streams.forEachPair(
                Steps.of(scenario).stream(),
                lines.stream(),
                (step, line) -> origin.place(step, new Position(file, line, 1)));
        return scenario.toBuilder().origin(origin).build();
    }
}
