package epsim.explore.internal.known;

import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.json.JsonValue;
import java.util.Optional;

/**
 * What the user tolerates in every scenario.
 *
 * @param knownBugs whether that is every catalogued bug
 * @param acceptsNew whether findings that would be new are about to be added to the baseline
 */
public record Tolerance(boolean knownBugs, Optional<Baseline> baseline, boolean acceptsNew) {
    public static final Tolerance NONE = new Tolerance(false, Optional.empty(), false);
    public static final Tolerance KNOWN_BUGS = new Tolerance(true, Optional.empty(), false);

    /** As a shard's file holds it for one scenario. Empty if nothing is tolerated. */
    public Optional<JsonObject> toJson(String scenario) {
        return Optional.of(new JsonObject()
                        .put("knownBugs", knownBugs)
                        .put("baseline", baseline.map(all -> all.of(scenario).toJson())))
                .filter(unused -> !equals(NONE));
    }

    public static Tolerance read(JsonValue json) {
        return new Tolerance(json.get("knownBugs").flag(), json.find("baseline").map(Baseline::read), false);
    }
}
