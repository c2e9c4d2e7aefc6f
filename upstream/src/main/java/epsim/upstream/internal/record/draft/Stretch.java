package epsim.upstream.internal.record.draft;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Range;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import epsim.upstream.internal.record.history.Event;
import epsim.upstream.internal.record.history.Operation;
import epsim.upstream.internal.record.history.Thing;
import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Flag;
import epsim.upstream.internal.record.log.Holding;
import epsim.upstream.internal.record.log.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Reads that one thread makes with nothing else between them. */
final class Stretch {
    /** As many reads as make a loop, and as are shown of one that waits for nothing. */
    static final int LOOP = 3;

    /** Whether the thread has just read what it waited for, so that these reads may only be the rest of that loop. */
    final boolean followsWait;

    private final Map<Thing, Reads> queues = new LinkedHashMap<>();

    /** The completions that it reads for threads which do not poll, by their times. */
    private final ListMultimap<Long, Operation> served =
            MultimapBuilder.treeKeys().arrayListValues().build();

    private boolean serves;

    private record Reads(Entry first, Range<Long> times, long count) {}

    /**
     * The step for a part of a stretch.
     *
     * @param loops whether it goes on for as long as other threads work
     */
    record Part(Draft draft, boolean loops, boolean followsWait) {}

    Stretch(boolean followsWait) {
        this.followsWait = followsWait;
    }

    /** Whether a read can be a part of it. It cannot if its queue was read under other locks. */
    boolean admits(Event read) {
        Reads earlier = queues.get(read.thing());
        return earlier == null || locksOf(earlier.first()).equals(locksOf(read.entry()));
    }

    void add(Event read, long time) {
        queues.merge(
                read.thing(),
                new Reads(
                        read.entry(),
                        Range.singleton(time),
                        read.kind() == Kind.POLL ? read.entry().value() : 0),
                (old, next) -> new Reads(
                        old.first().has(Flag.BLOCKING) || !next.first().has(Flag.BLOCKING) ? old.first() : next.first(),
                        old.times().span(next.times()),
                        time == read.entry().begin() ? old.count() + next.count() : old.count()));
    }

    /** {@code awaited} is the operation, if a step can wait for it. */
    void serve(long time, Optional<Operation> awaited) {
        serves = true;
        awaited.ifPresent(operation -> served.put(time, operation));
    }

    boolean serves() {
        return serves;
    }

    /** A step reads the same queues throughout, so a new one begins wherever a queue was opened or closed. */
    List<Part> parts() {
        if (queues.isEmpty()) {
            return List.of();
        }
        Range<Long> whole =
                queues.values().stream().map(Reads::times).reduce(Range::span).orElseThrow();
        Map<Thing, Range<Long>> spans = new LinkedHashMap<>();
        NavigableSet<Long> starts = new TreeSet<>();
        queues.forEach((queue, reads) -> {
            Range<Long> span = Range.closed(
                    (queue.opened.end() < whole.lowerEndpoint() ? whole : reads.times()).lowerEndpoint(),
                    (queue.closeTime() > whole.upperEndpoint() ? whole : reads.times()).upperEndpoint());
            spans.put(queue, span);
            starts.add(span.lowerEndpoint());
            starts.add(span.upperEndpoint() + 1);
        });
        List<Part> parts = new ArrayList<>();
        for (long start : starts.headSet(starts.last())) {
            Set<Thing> read =
                    Maps.filterValues(spans, span -> span.contains(start)).keySet();
            if (!read.isEmpty()) {
                parts.add(part(read, Range.closed(start, requireNonNull(starts.higher(start)) - 1)));
            }
        }
        return parts;
    }

    private Part part(Set<Thing> read, Range<Long> times) {
        Thing chief = read.stream()
                .filter(queue -> queue.is(Kind.OPEN_CQ))
                .findFirst()
                .orElse(read.iterator().next());
        Entry first = requireNonNull(queues.get(chief)).first();
        List<Reads> reads =
                read.stream().map(queue -> requireNonNull(queues.get(queue))).toList();
        boolean allMayBlock =
                read.stream().allMatch(queue -> !queue.is(Kind.OPEN_CQ) || queue.opened.has(Flag.WAIT_OBJECT));
        Step step = Waits.poll(first, chief, false);
        Draft draft = new Draft(
                allMayBlock ? step : step.without(Keys.BLOCKING).without(Keys.TIMEOUT),
                first.thread(),
                times.lowerEndpoint(),
                times.upperEndpoint(),
                first.frames(),
                reads.stream()
                        .flatMap(it -> it.first().locks().stream())
                        .distinct()
                        .toList());
        for (Thing queue : read) {
            draft.on(queue.is(Kind.OPEN_CQ) ? Keys.CQS : queue.is(Kind.OPEN_EQ) ? Keys.EQS : Keys.COUNTERS, queue);
        }
        draft.operations.addAll(Multimaps.filterKeys(served, times).values());
        if (times.contains(Entry.NEVER)) {
            draft.remarks.add(Remark.NEVER_RETURNED);
        }
        boolean loops = serves || first.has(Flag.BLOCKING) || reads.stream().anyMatch(it -> it.count() >= LOOP);
        return new Part(draft, loops, followsWait);
    }

    private static List<Integer> locksOf(Entry read) {
        return Lists.transform(read.locks(), Holding::lock);
    }
}
