package epsim.reports.internal.json;

import epsim.core.Frame;
import java.util.List;

/** Stacks in JSON: a list of frames, innermost first. */
public final class StackJson {
    private StackJson() {}

    public static List<JsonObject> write(List<Frame> stack) {
        return stack.stream()
                .map(frame -> new JsonObject().put("function", frame.function()).put("file", frame.file()))
                .toList();
    }

    public static List<Frame> read(JsonValue stack) {
        return stack.items().stream()
                .map(frame -> new Frame(
                        frame.get("function").text(), frame.get("file").text()))
                .toList();
    }
}
