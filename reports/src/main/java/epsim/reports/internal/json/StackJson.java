package epsim.reports.internal.json;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.json.JsonValue;
import java.util.EnumSet;
import java.util.List;

/** Stacks in JSON: a list of frames, innermost first. */
public final class StackJson {
    private StackJson() {}

    public static List<JsonObject> write(List<Frame> stack) {
        return stack.stream()
                .map(frame -> new JsonObject().put("function", frame.function()).put("file", frame.file()))
                .toList();
    }

    /** Reads the fields {@code kind} and {@code stack} of an object. */
    public static Finding.Signature readSignature(JsonValue finding) {
        return new Finding.Signature(
                finding.get("kind").keyword(EnumSet.allOf(Finding.Kind.class)), read(finding.get("stack")));
    }

    static List<Frame> read(JsonValue stack) {
        return stack.items(frame ->
                new Frame(frame.get("function").text(), frame.get("file").text()));
    }
}
