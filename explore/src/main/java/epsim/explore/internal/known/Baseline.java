package epsim.explore.internal.known;

import com.google.common.collect.Iterators;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.explore.internal.identity.Place;
import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import epsim.formats.internal.json.JsonFile;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.json.JsonValue;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Standing;
import epsim.reports.internal.result.Subject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** The findings that a project has accepted for now. */
public record Baseline(List<Entry> entries) {
    public static final Baseline EMPTY = new Baseline(List.of());

    private static final String FIELD = "baseline";

    /** In a fixed order, so that an update changes only the lines that it adds. */
    public Baseline {
        entries = entries.stream()
                .distinct()
                .sorted(Comparator.comparing(entry -> entry.toJson().toJson()))
                .toList();
    }

    /**
     * One finding of one scenario or hunt. It holds nothing that depends on a seed or a line number.
     *
     * @param stack innermost first. A later model may add functions anywhere but before the first
     * @param step empty if it makes no difference
     */
    public record Entry(
            String scenario, String provider, Finding.Kind kind, List<String> stack, String detail, String step) {
        public Entry {
            stack = List.copyOf(stack);
        }

        public static Entry of(Subject subject, Finding.Signature signature) {
            return new Entry(
                    subject.name(),
                    subject.provider(),
                    signature.kind(),
                    signature.stack().stream().map(Frame::function).toList(),
                    signature.detail(),
                    signature.step());
        }

        /** For a hunt, whose next application comes to the same place by other calls and from another step. */
        public static Entry of(Subject subject, Place place) {
            return new Entry(subject.name(), subject.provider(), place.kind(), place.functions(), place.detail(), "");
        }

        private boolean covers(Entry found) {
            return scenario.equals(found.scenario)
                    && provider.equals(found.provider)
                    && kind == found.kind
                    && detail.equals(found.detail)
                    && (step.isEmpty() || step.equals(found.step))
                    && isIn(found.stack);
        }

        private boolean isIn(List<String> functions) {
            if (stack.isEmpty() || functions.isEmpty()) {
                return stack.equals(functions);
            }
            Iterator<String> rest = functions.iterator();
            return stack.get(0).equals(functions.get(0))
                    && stack.stream().allMatch(function -> Iterators.contains(rest, function));
        }

        private JsonObject toJson() {
            return new JsonObject()
                    .put("scenario", scenario)
                    .put("provider", provider)
                    .put("kind", kind.keyword())
                    .put("stack", stack)
                    .put("detail", Optional.of(detail).filter(text -> !text.isEmpty()))
                    .put("step", Optional.of(step).filter(text -> !text.isEmpty()));
        }

        private static Entry read(JsonValue json) {
            return new Entry(
                    json.get("scenario").text(),
                    json.get("provider").text(),
                    json.get("kind").keyword(EnumSet.allOf(Finding.Kind.class)),
                    json.get("stack").texts(),
                    json.find("detail").map(JsonValue::text).orElse(""),
                    json.find("step").map(JsonValue::text).orElse(""));
        }
    }

    /** Throws {@link BadInputException} if the file is missing, damaged or no baseline. */
    public static Baseline read(Path file) {
        return read(JsonFile.read(file)
                .find(FIELD)
                .orElseThrow(() -> new BadInputException(
                        file + " is no baseline. Name a file that --update-baseline wrote, or a new one.")));
    }

    static Baseline read(JsonValue entries) {
        return new Baseline(entries.items().stream().map(Entry::read).toList());
    }

    public void write(Path file) {
        UserFiles.write(file, JsonObject.document().put(FIELD, toJson()).toJson());
    }

    List<JsonObject> toJson() {
        return entries.stream().map(Entry::toJson).toList();
    }

    Baseline of(String scenario) {
        return new Baseline(entries.stream()
                .filter(entry -> entry.scenario().equals(scenario))
                .toList());
    }

    boolean has(Entry found) {
        return entries.stream().anyMatch(entry -> entry.covers(found));
    }

    /** Adds what the results accepted. No entry is dropped, since a rare finding need not come in every search. */
    public Baseline plus(List<ScenarioResult> results, BiFunction<Subject, Finding.Signature, Entry> entryOf) {
        List<Entry> all = new ArrayList<>(entries);
        for (ScenarioResult result : results) {
            result.causes().stream()
                    .filter(cause -> cause.standing() == Standing.IN_BASELINE)
                    .flatMap(cause -> cause.findings().stream())
                    .map(counted -> entryOf.apply(result.subject(), counted.signature()))
                    .filter(entry -> !has(entry))
                    .forEach(all::add);
        }
        return new Baseline(all);
    }
}
