package epsim.reports.internal.json;

import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.json.JsonValue;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.SearchWithFixes;
import epsim.reports.internal.result.Standing;
import java.util.EnumSet;
import java.util.List;

/** What a report says of known and new. */
final class GateJson {
    private GateJson() {}

    static JsonObject write(ScenarioResult result) {
        return new JsonObject()
                .put("newCauses", result.surprises().size())
                .put("knownCauses", result.toleratedCauses())
                .put("undecidedCauses", result.undecidedCauses())
                .put("withFixes", result.withFixes().map(GateJson::write));
    }

    private static JsonObject write(SearchWithFixes search) {
        return new JsonObject()
                .put("fixes", search.fixes())
                .put("runs", search.counts().runs())
                .put("failedRuns", search.counts().failed())
                .put("inconclusiveRuns", search.counts().inconclusive());
    }

    static JsonObject withStanding(JsonObject json, Cause cause) {
        return cause.standing() == Standing.NOT_JUDGED
                ? json
                : json.put("known", cause.standing().isKnown())
                        .put("standing", Words.keyword(cause.standing()))
                        .put("onlyWithFixes", cause.onlyWithFixes());
    }

    static Cause read(JsonValue cause, List<CountedFinding> findings, Remedy remedy) {
        return new Cause(
                findings,
                remedy,
                cause.get("expected").flag(),
                cause.find("standing")
                        .map(word -> word.keyword(EnumSet.allOf(Standing.class)))
                        .orElse(Standing.NOT_JUDGED),
                cause.find("onlyWithFixes").map(JsonValue::flag).orElse(false));
    }
}
