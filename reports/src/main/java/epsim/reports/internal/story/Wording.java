package epsim.reports.internal.story;

import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.core.internal.trace.TraceAction.Node;
import epsim.reports.internal.story.ListHistory.Change;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Says in a few words what each entry of a trace did. The text is not escaped. */
record Wording(Evidence evidence) {
    /** Begins the words for a fault. A scenario that makes a fault as a step begins the text of its call so too. */
    static final String FAULT = "FAULT: ";

    /** The words for the entry at {@code index}; none for bookkeeping, and for writes that their operation tells. */
    Optional<String> of(int index) {
        if (evidence.isToldByFailure(index)) {
            return Optional.empty();
        }
        Trace.Entry entry = evidence.entries.get(index);
        return ofProgram(entry.action())
                .or(() -> ofScheduler(entry))
                .or(() -> ofMemory(index, entry.action()).map(text -> text + place(entry.stack())))
                .or(() -> entry.action() instanceof TraceAction.Linked ? ofWrites(index) : ofDetector(entry));
    }

    /** A head goes by its field. A node goes by its object, since the list says which field is meant. */
    private static String name(Node node) {
        return node.head() && !node.field().isEmpty() ? node.owner() + "." + node.field() : node.owner();
    }

    private static Optional<String> ofProgram(TraceAction action) {
        if (action instanceof TraceAction.Call call) {
            return Optional.of(call.text());
        } else if (action instanceof TraceAction.Note note) {
            return Optional.of(note.text());
        } else if (action instanceof TraceAction.Event event) {
            return Optional.of(event.text());
        } else if (action instanceof TraceAction.Fault fault) {
            return Optional.of(FAULT + fault.text());
        } else if (action instanceof TraceAction.Chose chose) {
            return Optional.of(chose.name() + ": option " + chose.option());
        } else if (action instanceof TraceAction.Accessed access) {
            return Optional.of(
                    access.write()
                            ? "write " + access.what() + " = " + access.value()
                            : "read " + access.what() + ": " + access.value());
        }
        return Optional.empty();
    }

    private Optional<String> ofScheduler(Trace.Entry entry) {
        TraceAction action = entry.action();
        if (action instanceof TraceAction.Preempted preempted) {
            return Optional.of("~~ forced switch" + place(entry.stack()) + ": " + preempted.to() + " runs");
        } else if (action instanceof TraceAction.Blocked blocked) {
            return Optional.of(blocked.reason() + place(entry.stack()));
        } else if (action instanceof TraceAction.Locked locked) {
            return Optional.of("lock " + locked.lock() + place(entry.stack()));
        } else if (action instanceof TraceAction.Unlocked unlocked) {
            return Optional.of("unlock " + unlocked.lock());
        } else if (action instanceof TraceAction.Spawned spawned) {
            return Optional.of("start " + spawned.thread());
        } else if (action instanceof TraceAction.Ended) {
            return Optional.of("end");
        } else if (action instanceof TraceAction.Idle idle) {
            String cycle = idle.cycle().isEmpty() ? "" : " over " + String.join(", ", idle.cycle());
            return Optional.of("loops" + cycle + " with no change" + place(entry.stack()));
        }
        return Optional.empty();
    }

    private Optional<String> ofMemory(int index, TraceAction action) {
        if (action instanceof TraceAction.Allocated) {
            TraceAction.Region region = evidence.lifetimes.allocatedAt(index).region;
            return Optional.of((region.slot() ? "take slot " : "allocate ") + region.name());
        } else if (action instanceof TraceAction.Freed freed) {
            return Optional.of((freed.region().slot() ? "release slot " : "free ")
                    + freed.region().name());
        } else if (action instanceof TraceAction.ListChange) {
            return Optional.of(ofChange(evidence.lists.changeAt(index)));
        }
        return Optional.empty();
    }

    private String ofChange(Change change) {
        String node = name(change.node);
        String again = change.isRepeated() ? " AGAIN" : "";
        Optional<String> list = change.list.map(Node::field);
        String qualified = change.node.head() ? node : node + "." + change.node.field();
        return switch (change.operation) {
            case INIT -> change.node.head() ? "make " + node + " empty" : "point " + qualified + " at itself";
            case INSERT ->
                "link " + list.map(head -> node + again + " into " + head).orElse(qualified + again);
            case REMOVE ->
                "unlink " + list.map(head -> node + again + " from " + head).orElse(qualified + again);
        };
    }

    /** An operation tells its pointers at its last write, and only if they have a part in the failure. */
    private Optional<String> ofWrites(int index) {
        Change change = evidence.lists.changeAt(index);
        if (index != change.writes.get(change.writes.size() - 1)) {
            return Optional.empty();
        }
        if (evidence.suspects.blamed().contains(change)) {
            return Optional.of(
                    change.writes.stream().map(this::ofWrite).collect(Collectors.joining(", ", "sets ", "")));
        }
        if (evidence.suspects.leavesStalePointers(change)) {
            return Optional.of("its pointers go stale: next = "
                    + shortName(change.follows.get(0).target()) + ", prev = "
                    + shortName(change.follows.get(1).target()));
        }
        return Optional.empty();
    }

    private String ofWrite(int index) {
        TraceAction.Linked write =
                (TraceAction.Linked) evidence.entries.get(index).action();
        return shortName(write.node())
                + (write.next() ? ".next = " : ".prev = ")
                + shortName(write.target())
                + (evidence.danglingWrites.get(index) ? " (freed)" : "");
    }

    private static String shortName(Node node) {
        return node.head() ? node.field() : node.owner();
    }

    private Optional<String> ofDetector(Trace.Entry entry) {
        if (entry.action() instanceof TraceAction.Broke broke) {
            return Optional.of("BROKEN INVARIANT: " + broke.invariant().message());
        } else if (entry.action() instanceof TraceAction.Failed failed) {
            Finding finding = failed.finding();
            return Optional.of(finding.kind().keyword().toUpperCase(Locale.ROOT) + place(entry.stack()) + ": "
                    + finding.message() + otherAccess(finding));
        }
        return Optional.empty();
    }

    /** The earlier access of a race is no entry of the trace, so the finding says where it was. */
    private String otherAccess(Finding finding) {
        return finding.kind() == Finding.Kind.DATA_RACE
                ? finding.related().stream().map(site -> place(site.stack())).collect(Collectors.joining())
                : "";
    }

    /** The innermost function that is more than a helper from a header, such as {@code dlist_remove}. */
    private String place(List<Frame> stack) {
        return stack.stream()
                .filter(frame -> !frame.file().endsWith(".h"))
                .findFirst()
                .or(() -> stack.stream().findFirst())
                .filter(frame -> evidence.isBare || Evidence.isUpstream(frame))
                .map(frame -> " in " + frame.function())
                .orElse("");
    }
}
