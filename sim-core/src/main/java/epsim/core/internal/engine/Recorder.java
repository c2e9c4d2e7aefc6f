package epsim.core.internal.engine;

import static java.util.Objects.requireNonNull;

import epsim.core.BrokenInvariant;
import epsim.core.Field;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes the entries of a traced run. */
final class Recorder {
    /** Past this, only findings are kept, so that a run of millions of steps still fits in memory. */
    private static final int MOST_ENTRIES = 1_000_000;

    private static final int MOST_CURSORS = 16;

    private final Run run;
    private final List<Trace.Entry> entries;
    private final Map<Integer, Deque<Long>> recentCursors = new TreeMap<>();

    private final SortedMap<Long, Field> fieldsRead = new TreeMap<>();

    /** Known list nodes, and the head of the list that each was last put on. */
    private final Map<Long, Field> nodeFields = new TreeMap<>();

    private final Map<Long, Long> heads = new TreeMap<>();

    /** A model of upstream code tells its story with notes; a bare program has only its accesses to show. */
    private boolean showsAccesses = true;

    private @Nullable Task latestThread;

    /** Breaches that go into the trace only if they turn out to matter, each with the index at which it belongs. */
    private final List<Suspect> suspects = new ArrayList<>();

    private record Suspect(BrokenInvariant invariant, int index, Trace.Entry entry) {}

    Recorder(Run run, List<Trace.Entry> entries) {
        this.run = run;
        this.entries = entries;
    }

    void add(TraceAction action) {

        add(run.actorName(), action, List.of());
    }

    private void add(String actor, TraceAction action, List<Frame> stack) {
        if (!isFull() || action instanceof TraceAction.Failed) {
            entries.add(new Trace.Entry(run.scheduler.steps, actor, action, stack));
        }
    }

    void addWithStack(TraceAction action) {
        if (!isFull()) {
            add(run.actorName(), action, Stacks.current());
        }
    }

    private boolean isFull() {
        return entries.size() >= MOST_ENTRIES;
    }

    void picked(Actor previous, Actor next) {
        if (previous instanceof Task task) {
            latestThread = task;
        }
        if (next instanceof Task && latestThread != null && next != latestThread && latestThread.isReady()) {
            // Events run on the latest thread's stack, so that is still the one to walk.
            add(latestThread.name(), new TraceAction.Preempted(next.name()), isFull() ? List.of() : Stacks.current());
        }
    }

    void happened(Event event) {
        add(event.kind == Event.Kind.FAULT ? new TraceAction.Fault(event.name()) : new TraceAction.Event(event.name()));
    }

    void suspect(BrokenInvariant invariant, long address) {
        Trace.Entry entry = new Trace.Entry(
                run.scheduler.steps, run.actorName(), new TraceAction.Broke(invariant, address), invariant.stack());
        suspects.add(new Suspect(invariant, entries.size(), entry));
    }

    /** Called at most once. */
    void convict(BrokenInvariant invariant) {
        suspects.stream()
                .filter(suspect -> suspect.invariant().equals(invariant))
                .reduce((earlier, later) -> later)
                .ifPresent(suspect -> entries.add(suspect.index(), suspect.entry()));
    }

    void blocked(String reason) {
        addWithStack(new TraceAction.Blocked(reason));
    }

    void ended() {
        add(new TraceAction.Ended());
    }

    void failed(Finding finding, long address) {
        add(finding.thread(), new TraceAction.Failed(finding, address), finding.stack());
    }

    void lap(SimLoop loop, int lap, long cursor) {
        Deque<Long> cursors = recentCursors.computeIfAbsent(loop.number, number -> new ArrayDeque<>());
        if (cursors.size() == MOST_CURSORS) {
            cursors.removeFirst();
        }
        cursors.addLast(cursor);
        if (loop.kind != SimLoop.Kind.WAIT) {
            add(new TraceAction.Lap(loop.number, lap));
        }
    }

    void idle(IdleCycle cycle) {
        if (cycle.loop.kind == SimLoop.Kind.WAIT) {
            blocked("waits for " + cycle.loop.awaited);
        } else {
            addWithStack(new TraceAction.Idle(cycle.loop.number, cycleOf(cycle)));
        }
    }

    /** The names of the cycle's last cursors. Empty for a loop that carries nothing. */
    List<String> cycleOf(IdleCycle cycle) {
        List<Long> lap = cursorsOf(cycle);
        return lap.equals(List.of(0L))
                ? List.of()
                : lap.stream()
                        .map(cursor ->
                                run.heap.regionAt(cursor) != null ? run.heap.describe(cursor) : Long.toString(cursor))
                        .toList();
    }

    /** What an endless loop finds in the objects that it goes through: "txe[0].window = 0". */
    List<String> valuesSeenBy(IdleCycle cycle) {
        List<Region> visited = cursorsOf(cycle).stream()
                .map(run.heap::regionAt)
                .filter(Objects::nonNull)
                .toList();
        List<String> values = new ArrayList<>();
        for (int location : cycle.locations) {
            long word = run.store.ids[location];
            fieldsRead.subMap(word, word + 8).forEach((address, field) -> {
                long value = Bytes.extract(run.store.values[location], address, field.size());
                if (visited.contains(run.heap.regionAt(address)) && run.heap.regionAt(value) == null) {
                    values.add(run.heap.describe(address) + "." + field.name() + " = " + value);
                }
            });
        }
        return values;
    }

    private List<Long> cursorsOf(IdleCycle cycle) {
        List<Long> cursors = List.copyOf(requireNonNull(recentCursors.get(cycle.loop.number)));
        return cursors.subList(Math.max(0, cursors.size() - cycle.laps), cursors.size());
    }

    void accessed(long address, Field field, boolean write, long value) {
        if (!write) {
            fieldsRead.put(address, field);
        }
        if (showsAccesses && !field.struct().equals(LinkedLists.NEXT.struct())) {
            showsAccesses = !Stacks.hasUpstreamFrames();
            if (showsAccesses) {
                add(new TraceAction.Accessed(run.heap.describe(address) + "." + field.name(), write, value));
            }
        }
    }

    /** {@code position} is the node behind which it is inserted; the node itself for a head; otherwise 0. */
    void listChange(TraceAction.ListOperation operation, long node, Field field, long position) {
        nodeFields.put(node, field);
        if (position != 0) {
            heads.put(node, operation == TraceAction.ListOperation.INIT ? node : heads.getOrDefault(position, 0L));
        } else if (operation == TraceAction.ListOperation.INIT) {
            heads.remove(node);
        }
        long head = heads.getOrDefault(node, 0L);
        addWithStack(new TraceAction.ListChange(
                operation, node(node), head == 0 ? Optional.empty() : Optional.of(node(head))));
    }

    void linked(long node, boolean next, long target) {
        add(new TraceAction.Linked(node(node), next, node(target)));
    }

    /** The name of the list that a node was last put on. */
    Optional<String> listOf(long node) {
        return Optional.ofNullable(heads.get(node)).map(nodeFields::get).map(Field::name);
    }

    private TraceAction.Node node(long address) {
        Field field = nodeFields.get(address);
        return new TraceAction.Node(
                address,
                run.heap.describe(address),
                field == null ? "" : field.name(),
                address != 0 && heads.getOrDefault(address, 0L) == address);
    }
}
