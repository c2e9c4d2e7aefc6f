package epsim.reports.internal.html;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.ScenarioStep;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.reports.internal.story.Evidence;
import epsim.reports.internal.story.Repeat;
import epsim.reports.internal.story.Row;
import epsim.reports.internal.story.Rows;
import epsim.reports.internal.story.Story;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One trace as run.js and memory.js read it. A long run repeats itself, so texts and stacks go into tables. */
final class RunJson {
    private final Map<String, Integer> texts = new LinkedHashMap<>();
    private final Map<Stack, Integer> stacks = new LinkedHashMap<>();
    private final List<Object> effects = new ArrayList<>();
    private final Map<Integer, Object> failures = new LinkedHashMap<>();

    private RunJson() {}

    static Map<String, Object> of(Trace trace, Evidence evidence) {
        RunJson packer = new RunJson();
        List<Row> rows = Rows.of(evidence);
        Map<String, Object> run = new LinkedHashMap<>();
        run.put("rows", packer.rows(rows, trace.entries()));
        run.put(
                "story",
                Story.briefRows(rows, trace).stream()
                        .map(row -> List.of(row.index(), packer.text(row.text())))
                        .toList());
        run.put("truncated", trace.entries().size() >= Trace.MOST_ENTRIES);
        run.put("effects", packer.effects);
        run.put("failures", packer.failures);
        run.put("landmarks", evidence.landmarks());
        run.put("suspectMemory", evidence.memory());
        run.put("suspectNodes", evidence.nodes());
        run.put("suspectLists", evidence.heads());
        run.put("device", Trace.DEVICE);
        run.put("texts", packer.texts.keySet());
        run.put(
                "stacks",
                packer.stacks.keySet().stream()
                        .map(stack -> folded(stack.frames()))
                        .toList());
        return run;
    }

    /** A row shows the state just before the next row, so it takes in the entries between them that have no words. */
    private List<Object> rows(List<Row> rows, List<Trace.Entry> entries) {
        List<Object> packed = new ArrayList<>();
        int followed = 0;
        for (int position = 0; position < rows.size(); position++) {
            int end = position + 1 < rows.size() ? rows.get(position + 1).index() : entries.size();
            entries.subList(followed, end).forEach(this::addEffect);
            followed = end;
            Row row = rows.get(position);
            packed.add(row(row, entries.get(row.index())));
        }
        return packed;
    }

    private List<Object> row(Row row, Trace.Entry entry) {
        TraceAction action = entry.action();
        List<Frame> stack = entry.stack();
        if (action instanceof TraceAction.Failed failed) {
            stack = failed.finding().stack();
            failures.put(row.index(), ImmutableMap.of("address", failed.address(), "sites", sites(failed.finding())));
        }
        return List.of(
                row.index(),
                row.step(),
                text(row.actor()),
                text(action.getClass().getSimpleName()),
                text(row.weight().name()),
                row.nested(),
                text(row.text()),
                stack(stack),
                effects.size(),
                text(subject(action)),
                text(scenarioLine(action)),
                lineNumber(action));
    }

    /** As compilers print a place, with the step after it. Empty for all but the calls of a scenario's file. */
    private static String scenarioLine(TraceAction action) {
        return action instanceof TraceAction.Call call
                ? call.step()
                        .filter(step -> step.line() > 0)
                        .map(step -> step.location() + ": " + step.text())
                        .orElse("")
                : "";
    }

    private static int lineNumber(TraceAction action) {
        return action instanceof TraceAction.Call call
                ? call.step().map(ScenarioStep::line).orElse(0)
                : 0;
    }

    /** The lock or thread that the lanes need to know of. */
    private static String subject(TraceAction action) {
        if (action instanceof TraceAction.Locked locked) {
            return locked.lock();
        } else if (action instanceof TraceAction.Unlocked unlocked) {
            return unlocked.lock();
        }
        return action instanceof TraceAction.Preempted preempted ? preempted.to() : "";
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

    /** An effect names a method of the page's Memory, and gives its arguments. */
    private void addEffect(Trace.Entry entry) {
        TraceAction action = entry.action();
        if (action instanceof TraceAction.Allocated allocated) {
            addEffect("allocate", entry, region(allocated.region()));
        } else if (action instanceof TraceAction.Freed freed) {
            addEffect("free", entry, region(freed.region()));
        } else if (action instanceof TraceAction.Renamed renamed) {
            addEffect("rename", entry, region(renamed.region()));
        } else if (action instanceof TraceAction.Linked write) {
            addEffect("point", entry, List.of(node(write.node()), write.next(), node(write.target())));
        } else if (action instanceof TraceAction.ListChange change) {
            List<Object> details = new ArrayList<>(List.of(change.operation().name(), node(change.node())));
            change.list().ifPresent(head -> details.add(node(head)));
            addEffect("change", entry, details);
        }
    }

    private void addEffect(String method, Trace.Entry entry, List<?> details) {
        effects.add(ImmutableList.builder()
                .add(method, entry.step(), text(entry.actor()))
                .addAll(details)
                .build());
    }

    private List<?> region(TraceAction.Region region) {
        return List.of(region.address(), region.size(), text(region.name()), region.slot());
    }

    private List<?> node(TraceAction.Node node) {
        return List.of(node.address(), text(node.owner()), text(node.field()), node.head());
    }

    /** Frames are equal whatever their steps, which the page shows. */
    private record Stack(List<Frame> frames, List<ScenarioStep> steps) {}

    private int text(String text) {
        return texts.computeIfAbsent(text, unused -> texts.size());
    }

    private int stack(List<Frame> stack) {
        return stacks.computeIfAbsent(
                new Stack(
                        stack,
                        stack.stream().flatMap(frame -> frame.step().stream()).toList()),
                unused -> stacks.size());
    }

    private static List<?> folded(List<Frame> stack) {
        return Repeat.inStack(stack).stream()
                .map(part -> ImmutableMap.of(
                        "frames",
                        part.items().stream()
                                .map(frame -> List.of(
                                        frame.function(),
                                        frame.step().map(ScenarioStep::location).orElse(frame.file())))
                                .toList(),
                        "times",
                        part.times()))
                .toList();
    }
}
