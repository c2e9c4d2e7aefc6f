package epsim.reports.internal.json;

import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.json.JsonValue;
import epsim.reports.internal.result.Remedy;

/** A catalogued fix, as every JSON file spells it. */
public final class FixJson {
    private FixJson() {}

    public static JsonObject write(Remedy.Fix fix) {
        return new JsonObject()
                .put("id", fix.id())
                .put("commit", fix.commit())
                .put("summary", fix.summary())
                .put("releases", fix.releases());
    }

    public static Remedy.Fix read(JsonValue json) {
        return new Remedy.Fix(
                json.get("id").text(),
                json.find("commit").map(JsonValue::text),
                json.get("summary").text(),
                json.get("releases").texts());
    }
}
