package epsim.reports.internal.html;

import com.google.common.collect.ImmutableList;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.formats.internal.json.JsonObject;
import java.util.ArrayList;
import java.util.List;

/** What a run did to memory, as memory.js reads it. An effect names a method of its Memory, and gives the arguments. */
final class EffectsJson {
    private final List<Object> effects = new ArrayList<>();
    private final Table<TraceAction.Node> nodes = new Table<>();
    private final Table<String> texts;

    EffectsJson(Table<String> texts) {
        this.texts = texts;
    }

    int count() {
        return effects.size();
    }

    /** Does nothing for an entry that leaves memory as it is. */
    void add(Trace.Entry entry) {
        TraceAction action = entry.action();
        if (action instanceof TraceAction.Allocated allocated) {
            add("allocate", entry, region(allocated.region()));
        } else if (action instanceof TraceAction.Freed freed) {
            add("free", entry, region(freed.region()));
        } else if (action instanceof TraceAction.Renamed renamed) {
            add("rename", entry, region(renamed.region()));
        } else if (action instanceof TraceAction.Linked write) {
            add("point", entry, List.of(nodes.numberOf(write.node()), write.next(), nodes.numberOf(write.target())));
        } else if (action instanceof TraceAction.ListChange change) {
            List<Object> details = new ArrayList<>(List.of(change.operation().name(), nodes.numberOf(change.node())));
            change.list().ifPresent(head -> details.add(nodes.numberOf(head)));
            add("change", entry, details);
        }
    }

    void writeTo(JsonObject run) {
        run.put("effects", effects)
                .put(
                        "nodes",
                        nodes.items(),
                        node -> List.of(
                                node.address(),
                                texts.numberOf(node.owner()),
                                texts.numberOf(node.field()),
                                node.head()));
    }

    private void add(String method, Trace.Entry entry, List<?> details) {
        effects.add(ImmutableList.builder()
                .add(method, entry.step(), texts.numberOf(entry.actor()))
                .addAll(details)
                .build());
    }

    private List<?> region(TraceAction.Region region) {
        return List.of(region.address(), region.size(), texts.numberOf(region.name()), region.slot());
    }
}
