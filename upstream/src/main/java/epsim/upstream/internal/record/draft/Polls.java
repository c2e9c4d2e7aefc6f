package epsim.upstream.internal.record.draft;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import epsim.upstream.internal.record.history.Event;
import epsim.upstream.internal.record.history.Operation;
import epsim.upstream.internal.record.history.Selection;
import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Flag;
import epsim.upstream.internal.record.log.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The steps for all reads of queues. Reads that end in something which the thread waited for become that wait. Others
 * become a {@code poll}, which lasts for as long as the other threads' steps that it ran beside.
 */
final class Polls {
    private final Selection selection;
    private final Waits waits;
    private final Arrivals arrivals;
    private final ListMultimap<Integer, Moment> timelines =
            MultimapBuilder.treeKeys().arrayListValues().build();
    private final List<Draft> drafts;
    private final List<Stretch.Part> parts = new ArrayList<>();

    /** What a moment does to the stretch of reads before it. */
    private enum Effect {
        /** It is one more read. */
        CONTINUES,
        /** It is what those reads were for. */
        EXPLAINS,
        INTERRUPTS
    }

    private record Moment(
            long time, Effect effect, @Nullable Event read) {}

    private Polls(Selection selection, List<Draft> calls, Arrivals arrivals) {
        this.selection = selection;
        this.arrivals = arrivals;
        drafts = new ArrayList<>(calls);
        List<Event> events = selection.around();
        waits = new Waits(selection, events);
        events.forEach(this::add);
    }

    /** Returns the calls and the polls, and tells {@code arrivals} what came from peers. */
    static List<Draft> among(List<Draft> calls, Selection selection, Arrivals arrivals) {
        Polls polls = new Polls(selection, calls, arrivals);
        for (Entry entry : selection.history.log.entries()) {
            if (entry.kind() == Kind.AFTER) {
                polls.mark(entry.thread(), entry.begin() - 1, Effect.INTERRUPTS);
            }
        }
        polls.timelines.keySet().forEach(polls::cut);
        polls.placeParts();
        return polls.drafts;
    }

    private void add(Event event) {
        Entry entry = event.entry();
        if (entry.kind() == Kind.POLL) {
            timelines.put(entry.thread(), new Moment(entry.begin(), Effect.CONTINUES, event));
            timelines.put(entry.thread(), new Moment(entry.end(), Effect.CONTINUES, event));
            if (entry.has(Flag.SILENT)) {
                mark(entry.thread(), entry.end(), Effect.EXPLAINS);
            }
        } else if (entry.kind().isFound()) {
            found(event);
        } else if (entry.has(Flag.RETRIED) || !selection.shows(event)) {
            mark(entry.thread(), entry.begin(), Effect.EXPLAINS);
        } else {
            mark(entry.thread(), entry.begin(), Effect.INTERRUPTS);
        }
    }

    private void found(Event event) {
        Entry entry = event.entry();
        Operation operation = event.operation();
        boolean shown = selection.shows(event);
        if (operation != null && entry.end() > operation.endpoint.closeTime()) {
            return;
        }
        if (operation != null && shown) {
            arrivals.completed(entry, operation);
        }
        if (operation != null && waits.isDelegated(event, operation)) {
            timelines.put(entry.thread(), new Moment(entry.end(), Effect.CONTINUES, event));
        } else if (operation != null && shown) {
            await(waits.forOperation(event, operation));
        } else if (entry.kind() == Kind.COMPLETION && shown) {
            arrivals.written(event, waits).ifPresent(this::await);
        } else if (entry.kind() == Kind.COUNTED && shown) {
            arrivals.counted(event, waits).ifPresent(this::await);
        } else if (entry.kind() != Kind.DISCONNECTED) {
            mark(entry.thread(), entry.end(), Effect.EXPLAINS);
        }
    }

    private void await(Draft wait) {
        drafts.add(wait);
        mark(wait.thread, wait.end, Effect.EXPLAINS);
    }

    private void mark(int thread, long time, Effect effect) {
        timelines.put(thread, new Moment(time, effect, null));
    }

    private void cut(int thread) {
        List<Moment> moments = new ArrayList<>(timelines.get(thread));
        moments.sort(Comparator.comparingLong(Moment::time).thenComparing(Moment::effect));
        Stretch stretch = new Stretch(false);
        for (Moment moment : moments) {
            Event read = moment.read();
            if (read == null || !stretch.admits(read)) {
                if (moment.effect() != Effect.EXPLAINS || stretch.serves()) {
                    parts.addAll(stretch.parts());
                }
                stretch = new Stretch(moment.effect() == Effect.EXPLAINS);
            }
            if (read != null) {
                stretch.add(read, moment.time());
                Operation operation = read.operation();
                if (operation != null) {
                    stretch.serve(
                            moment.time(),
                            Optional.of(operation).filter(it -> selection.shows(read) && waits.surelyEnds(it)));
                }
            }
        }
        parts.addAll(stretch.parts());
    }

    private void placeParts() {
        Map<Integer, NavigableMap<Long, Draft>> byEnd = new TreeMap<>();
        for (Draft draft : drafts) {
            byEnd.computeIfAbsent(draft.thread, unused -> new TreeMap<>()).put(draft.end, draft);
        }
        boolean oneThread = timelines.keySet().size() == 1;
        Set<List<Object>> placed = new HashSet<>();
        for (Stretch.Part part : parts) {
            Draft poll = part.draft();
            List<Draft> others = byEnd.entrySet().stream()
                    .filter(thread -> thread.getKey() != poll.thread)
                    .flatMap(thread -> Stream.ofNullable(thread.getValue().lowerEntry(poll.end)))
                    .map(Map.Entry::getValue)
                    .toList();
            NavigableMap<Long, Draft> own = byEnd.getOrDefault(poll.thread, Collections.emptyNavigableMap());
            boolean beside = part.loops() && others.stream().anyMatch(other -> other.end > poll.begin);
            if (beside || !poll.operations.isEmpty()) {
                poll.until.addAll(others);
                drafts.add(poll);
            } else if (!part.followsWait() || (!oneThread && (part.loops() || own.higherKey(poll.end) == null))) {
                // Reads that a thread ends with stay, since they may still run when another has gone on to close.
                poll.times = part.loops() && !oneThread ? Stretch.LOOP : 1;
                if (placed.add(List.of(
                        poll.thread,
                        Optional.ofNullable(own.floorKey(poll.end)),
                        others,
                        poll.uses,
                        poll.held.size()))) {
                    drafts.add(poll);
                }
            }
        }
    }
}
