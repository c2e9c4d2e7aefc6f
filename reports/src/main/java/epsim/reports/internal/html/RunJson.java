package epsim.reports.internal.html;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.ScenarioStep;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.story.Evidence;
import epsim.reports.internal.story.Repeat;
import epsim.reports.internal.story.Row;
import epsim.reports.internal.story.Rows;
import epsim.reports.internal.story.Story;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One trace as run.js reads it. A long run repeats itself, so texts and stacks go into tables. */
final class RunJson {
    /** The kind of the row that stands for rows which are not on the page. */
    private static final String GAP = "Gap";

    private final List<Trace.Entry> entries;
    private final Table<String> texts = new Table<>();
    private final Table<Stack> stacks = new Table<>();
    private final EffectsJson effects = new EffectsJson(texts);
    private final Map<Integer, Object> failures = new LinkedHashMap<>();

    /** For each actor, the scenario's step behind the call that it is in. */
    private final Map<String, Optional<ScenarioStep>> calls = new HashMap<>();

    /** Frames are equal whatever their steps, which the page shows. */
    private record Stack(List<Frame> frames, List<ScenarioStep> steps) {}

    private RunJson(List<Trace.Entry> entries) {
        this.entries = entries;
    }

    /** Adds the trace to {@code run}: all of it, or an excerpt if it has more than {@code mostEntries}. */
    static JsonObject addTo(JsonObject run, Trace trace, Evidence evidence, int mostEntries) {
        RunJson packer = new RunJson(trace.entries());
        List<Row> rows = Rows.of(evidence);
        List<Row> story = Story.briefRows(rows, trace);
        BitSet shown = new BitSet();
        Predicate<TraceAction> drawn = action -> true;
        if (trace.entries().size() > mostEntries) {
            shown.or(Excerpt.of(
                    rows,
                    Lists.transform(story, Row::index),
                    evidence.landmarks().values()));
            drawn = new FailureMemory(trace.entries(), evidence);
        } else {
            rows.forEach(row -> shown.set(row.index()));
        }
        run.put("rows", packer.rows(rows, shown, drawn))
                .put(
                        "story",
                        story.stream().filter(row -> shown.get(row.index())).toList(),
                        row -> List.of(row.index(), packer.text(row.text())))
                .put("rowsNotOnPage", rows.size() - shown.cardinality())
                .put("excerpt", trace.entries().size() > mostEntries)
                .put("truncated", trace.entries().size() >= Trace.MOST_ENTRIES)
                .put("locks", LocksJson.of(trace.entries(), shown, packer.texts))
                .put("failures", packer.failures)
                .put("landmarks", evidence.landmarks())
                .put("suspectMemory", evidence.memory())
                .put("suspectNodes", evidence.nodes())
                .put("suspectLists", evidence.heads())
                .put("device", Trace.DEVICE)
                .put("stacks", packer.stacks.items(), stack -> packer.folded(stack.frames()));
        packer.effects.writeTo(run);
        return run.put("texts", packer.texts.items());
    }

    /** A row shows the state just before the next row, so it takes in the entries between them that have no words. */
    private List<Object> rows(List<Row> rows, BitSet shown, Predicate<TraceAction> drawn) {
        List<Object> packed = new ArrayList<>();
        int followed = 0;
        int leftOut = 0;
        for (int position = 0; position < rows.size(); position++) {
            int end = position + 1 < rows.size() ? rows.get(position + 1).index() : entries.size();
            for (; followed < end; followed++) {
                if (drawn.test(entries.get(followed).action())) {
                    effects.add(entries.get(followed));
                }
            }
            Row row = rows.get(position);
            TraceAction action = entries.get(row.index()).action();
            if (!row.nested()) {
                calls.put(row.actor(), action instanceof TraceAction.Call call ? call.step() : Optional.empty());
            }
            leftOut = shown.get(row.index()) ? 0 : leftOut + 1;
            if (leftOut == 0) {
                packed.add(row(row));
            } else if (shown.get(end)) {
                packed.add(gap(row, leftOut));
            }
        }
        return packed;
    }

    private List<Object> row(Row row) {
        Trace.Entry entry = entries.get(row.index());
        TraceAction action = entry.action();
        List<Frame> stack = entry.stack();
        if (action instanceof TraceAction.Failed failed) {
            stack = failed.finding().stack();
            failures.put(row.index(), ImmutableMap.of("address", failed.address(), "sites", sites(failed.finding())));
        }
        return pack(
                row,
                action.getClass().getSimpleName(),
                stack,
                action instanceof TraceAction.Preempted preempted ? preempted.to() : "",
                calls.getOrDefault(row.actor(), Optional.empty()).filter(step -> step.line() > 0));
    }

    /** It has the place and the state of the last row that it stands for. */
    private List<Object> gap(Row last, int count) {
        String text = "(" + Words.count(count, "row") + " not on this page)";
        Row row = new Row(last.index(), last.step(), last.actor(), text, false, Row.Weight.CONTEXT);
        return pack(row, GAP, List.of(), "", Optional.empty());
    }

    private List<Object> pack(
            Row row, String kind, List<Frame> stack, String switchedTo, Optional<ScenarioStep> source) {
        return List.of(
                row.index(),
                row.step(),
                text(row.actor()),
                text(kind),
                text(row.weight().name()),
                row.nested(),
                text(row.text()),
                stack(stack),
                effects.count(),
                text(switchedTo),
                text(source.map(step -> step.location() + ": " + step.text()).orElse("")),
                source.map(ScenarioStep::line).orElse(0));
    }

    private List<?> sites(Finding finding) {
        return Stream.concat(
                        Stream.concat(finding.freedAt().stream(), finding.allocatedAt().stream())
                                .map(site -> site(site.what() + " by " + site.thread(), site)),
                        finding.related().stream().map(site -> site(site.thread() + " " + site.what(), site)))
                .toList();
    }

    private Map<String, Object> site(String title, Finding.Site site) {
        return ImmutableMap.of("title", title, "stack", stack(site.stack()));
    }

    private int text(String text) {
        return texts.numberOf(text);
    }

    private int stack(List<Frame> stack) {
        return stacks.numberOf(new Stack(
                stack, stack.stream().flatMap(frame -> frame.step().stream()).toList()));
    }

    /** Each part is how often it repeats, and then its frames. */
    private List<?> folded(List<Frame> stack) {
        return Repeat.inStack(stack).stream()
                .map(part -> List.of(
                        part.times(), part.items().stream().map(this::frame).toList()))
                .toList();
    }

    private List<Integer> frame(Frame frame) {
        return List.of(
                text(frame.function()),
                text(frame.step().map(ScenarioStep::location).orElse(frame.file())));
    }
}
