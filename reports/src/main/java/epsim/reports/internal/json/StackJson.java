package epsim.reports.internal.json;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.ScenarioStep;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.json.JsonValue;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/** Stacks in JSON: a list of frames, innermost first. */
public final class StackJson {
    private StackJson() {}

    public static List<JsonObject> write(List<Frame> stack) {
        return stack.stream()
                .map(frame -> new JsonObject()
                        .put("function", frame.function())
                        .put("file", frame.file())
                        .put("step", frame.step().map(StackJson::write)))
                .toList();
    }

    public static JsonObject write(ScenarioStep step) {
        return new JsonObject()
                .put("text", step.text())
                .put("occurrence", Optional.of(step.occurrence()).filter(number -> number > 0))
                .put("file", step.file())
                .put("line", Optional.of(step.line()).filter(number -> number > 0));
    }

    /** Adds what a signature has besides its {@code kind} and {@code stack}. */
    public static JsonObject addDetail(JsonObject finding, Finding.Signature signature) {
        return finding.put("detail", Optional.of(signature.detail()).filter(text -> !text.isEmpty()))
                .put("stepIdentity", Optional.of(signature.step()).filter(text -> !text.isEmpty()));
    }

    /** Reads the fields {@code kind} and {@code stack} of an object, and those of {@link #addDetail}. */
    public static Finding.Signature readSignature(JsonValue finding) {
        return new Finding.Signature(
                finding.get("kind").keyword(EnumSet.allOf(Finding.Kind.class)),
                read(finding.get("stack")),
                finding.find("detail").map(JsonValue::text).orElse(""),
                finding.find("stepIdentity").map(JsonValue::text).orElse(""));
    }

    /** The {@code step} of a finding or a frame. */
    static Optional<ScenarioStep> readStep(JsonValue owner) {
        return owner.find("step")
                .map(step -> new ScenarioStep(
                        step.get("text").text(),
                        numberIn(step, "occurrence"),
                        step.get("file").text(),
                        numberIn(step, "line")));
    }

    private static int numberIn(JsonValue step, String field) {
        return step.find(field)
                .map(value -> (int) value.number(0, Integer.MAX_VALUE))
                .orElse(0);
    }

    static List<Frame> read(JsonValue stack) {
        return stack.items(frame ->
                new Frame(frame.get("function").text(), frame.get("file").text(), readStep(frame)));
    }
}
