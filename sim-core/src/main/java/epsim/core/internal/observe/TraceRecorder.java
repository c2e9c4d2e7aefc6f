package epsim.core.internal.observe;

import static java.util.Objects.requireNonNull;

import epsim.core.BrokenInvariant;
import epsim.core.Field;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.internal.memory.Bytes;
import epsim.core.internal.memory.CheckedHeap;
import epsim.core.internal.memory.LinkedLists;
import epsim.core.internal.memory.Region;
import epsim.core.internal.schedule.Scheduler;
import epsim.core.internal.state.ListenerWithRaces;
import epsim.core.internal.state.Store;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.core.internal.trace.UpstreamStacks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Writes the entries of a traced run. */
public final class TraceRecorder extends ListenerWithRaces {

    private static final int MOST_CURSORS = 16;

    private final Store store;
    private final Scheduler scheduler;
    private final CheckedHeap heap;
    private final List<Trace.Entry> entries;
    private final Map<Integer, Deque<Long>> recentCursors = new TreeMap<>();

    private final SortedMap<Long, Field> fieldsRead = new TreeMap<>();

    /** Known list nodes, and the head of the list that each was last put on. */
    private final Map<Long, Field> nodeFields = new TreeMap<>();

    private final Map<Long, Long> heads = new TreeMap<>();

    /** A model of upstream code tells its story with notes; a bare program has only its accesses to show. */
    private boolean showsAccesses = true;

    /** Breaches that go into the trace only if they turn out to matter, each with the index at which it belongs. */
    private final List<Suspect> suspects = new ArrayList<>();

    private record Suspect(BrokenInvariant invariant, int index, Trace.Entry entry) {}

    public TraceRecorder(Store store, Scheduler scheduler, CheckedHeap heap, List<Trace.Entry> entries) {
        this.store = store;
        this.scheduler = scheduler;
        this.heap = heap;
        this.entries = entries;
    }

    @Override
    public boolean explains() {
        return true;
    }

    @Override
    public void did(TraceAction action) {
        add(scheduler.findings().actorName(), action, List.of());
    }

    private void add(String actor, TraceAction action, List<Frame> stack) {
        if (!isFull() || action instanceof TraceAction.Failed) {
            entries.add(new Trace.Entry(scheduler.steps(), actor, action, stack));
        }
    }

    @Override
    public void didHere(TraceAction action) {
        if (!isFull()) {
            add(scheduler.findings().actorName(), action, scheduler.findings().stack());
        }
    }

    @Override
    public void didAt(TraceAction action, Finding.Site site) {
        add(site.thread(), action, site.stack());
    }

    private boolean isFull() {
        return entries.size() >= Trace.MOST_ENTRIES;
    }

    @Override
    public void preempted(String thread, String by) {
        // Events run on the latest thread's stack, so that is still the one to walk.
        add(thread, new TraceAction.Preempted(by), isFull() ? List.of() : UpstreamStacks.current());
    }

    @Override
    public void happened(String event, boolean isFault) {
        did(isFault ? new TraceAction.Fault(event) : new TraceAction.Event(event));
    }

    @Override
    public void called(Supplier<String> text) {
        did(new TraceAction.Call(store.quietly(text), scheduler.findings().step()));
    }

    @Override
    public void noted(Supplier<String> text) {
        didHere(new TraceAction.Note(store.quietly(text)));
    }

    @Override
    public void locked(long identity, String name) {
        didHere(new TraceAction.Locked(name));
    }

    @Override
    public void unlocked(long identity, String name) {
        did(new TraceAction.Unlocked(name));
    }

    @Override
    public void accessedAtomic(String name, boolean write, long value) {
        if (!store.isQuiet()) {
            did(new TraceAction.Accessed(name, write, value));
        }
    }

    @Override
    public void suspected(BrokenInvariant invariant, long address) {
        Trace.Entry entry = new Trace.Entry(
                scheduler.steps(),
                scheduler.findings().actorName(),
                new TraceAction.Broke(invariant, address),
                invariant.stack());
        suspects.add(new Suspect(invariant, entries.size(), entry));
    }

    @Override
    public void blamed(BrokenInvariant invariant) {
        suspects.stream()
                .filter(suspect -> suspect.invariant().equals(invariant))
                .reduce((earlier, later) -> later)
                .ifPresent(suspect -> entries.add(suspect.index(), suspect.entry()));
    }

    @Override
    public void waits(Supplier<String> forWhat) {
        didHere(new TraceAction.Blocked("waits for " + forWhat.get()));
    }

    @Override
    public void failed(Finding finding, long address) {
        add(finding.thread(), new TraceAction.Failed(finding, address), finding.stack());
    }

    @Override
    public void lap(int loop, int lap, long cursor, boolean onlyWaits) {
        Deque<Long> cursors = recentCursors.computeIfAbsent(loop, number -> new ArrayDeque<>());
        if (cursors.size() == MOST_CURSORS) {
            cursors.removeFirst();
        }
        cursors.addLast(cursor);
        if (!onlyWaits) {
            did(new TraceAction.Lap(loop, lap));
        }
    }

    @Override
    public void idle(int loop, int laps) {
        didHere(new TraceAction.Idle(loop, cursorNames(loop, laps)));
    }

    @Override
    public List<String> cursorNames(int loop, int laps) {
        List<Long> lap = cursorsOf(loop, laps);
        return lap.equals(List.of(0L))
                ? List.of()
                : lap.stream()
                        .map(cursor -> heap.regionAt(cursor) != null ? heap.describe(cursor) : Long.toString(cursor))
                        .toList();
    }

    @Override
    public List<String> valuesSeen(int loop, int laps, int[] locations) {
        List<Region> visited = cursorsOf(loop, laps).stream()
                .map(heap::regionAt)
                .filter(Objects::nonNull)
                .toList();
        List<String> values = new ArrayList<>();
        for (int location : locations) {
            long word = store.id(location);
            fieldsRead.subMap(word, word + 8).forEach((address, field) -> {
                long value = Bytes.extract(store.peek(location), address, field.size());
                if (visited.contains(heap.regionAt(address)) && heap.regionAt(value) == null) {
                    values.add(heap.describe(address) + "." + field.name() + " = " + value);
                }
            });
        }
        return values;
    }

    private List<Long> cursorsOf(int loop, int laps) {
        List<Long> cursors = List.copyOf(requireNonNull(recentCursors.get(loop)));
        return cursors.subList(Math.max(0, cursors.size() - laps), cursors.size());
    }

    @Override
    public void accessed(int block, int location, long address, Field field, boolean write, long value) {
        super.accessed(block, location, address, field, write, value);
        if (!write) {
            fieldsRead.put(address, field);
        }
        if (showsAccesses && !field.struct().equals(LinkedLists.NEXT.struct())) {
            showsAccesses = !UpstreamStacks.hasUpstreamFrames();
            if (showsAccesses) {
                did(new TraceAction.Accessed(heap.describe(address) + "." + field.name(), write, value));
            }
        }
    }

    @Override
    public void listChange(TraceAction.ListOperation operation, long node, Field field, long position) {
        nodeFields.put(node, field);
        if (position != 0) {
            heads.put(node, operation == TraceAction.ListOperation.INIT ? node : heads.getOrDefault(position, 0L));
        } else if (operation == TraceAction.ListOperation.INIT) {
            heads.remove(node);
        }
        long head = heads.getOrDefault(node, 0L);
        didHere(new TraceAction.ListChange(
                operation, node(node), head == 0 ? Optional.empty() : Optional.of(node(head))));
    }

    @Override
    public void linked(long node, boolean next, long target) {
        did(new TraceAction.Linked(node(node), next, node(target)));
    }

    @Override
    public Optional<String> listOf(long node) {
        return Optional.ofNullable(heads.get(node)).map(nodeFields::get).map(Field::name);
    }

    private TraceAction.Node node(long address) {
        Field field = nodeFields.get(address);
        return new TraceAction.Node(
                address,
                heap.describe(address),
                field == null ? "" : field.name(),
                address != 0 && heads.getOrDefault(address, 0L) == address);
    }
}
