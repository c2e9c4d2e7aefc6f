package epsim.reports.internal.json;

import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.json.JsonValue;
import epsim.reports.internal.result.KnownBug;
import epsim.reports.internal.result.Remedy;
import java.util.Optional;

/** A catalogued fix, as every JSON file spells it. */
public final class FixJson {
    private FixJson() {}

    public static JsonObject write(Remedy.Fix fix) {
        return new JsonObject()
                .put("id", fix.id())
                .put("commit", fix.commit())
                .put("summary", fix.summary())
                .put("releases", fix.releases())
                .put(
                        "bug",
                        Optional.of(fix.bug())
                                .filter(bug -> !bug.equals(KnownBug.UNDESCRIBED))
                                .map(FixJson::write));
    }

    private static JsonObject write(KnownBug bug) {
        return new JsonObject()
                .put("scenarios", bug.scenarios())
                .put("confirmed", bug.confirmed())
                .put("avoid", bug.avoid());
    }

    public static Remedy.Fix read(JsonValue json) {
        return new Remedy.Fix(
                json.get("id").text(),
                json.find("commit").map(JsonValue::text),
                json.get("summary").text(),
                json.get("releases").texts(),
                json.find("bug").map(FixJson::bug).orElse(KnownBug.UNDESCRIBED));
    }

    private static KnownBug bug(JsonValue json) {
        return new KnownBug(
                json.get("scenarios").texts(),
                json.get("confirmed").texts(),
                json.find("avoid").map(JsonValue::text));
    }
}
