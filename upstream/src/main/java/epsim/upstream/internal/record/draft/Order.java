package epsim.upstream.internal.record.draft;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import com.google.common.collect.Tables;
import com.google.common.collect.TreeBasedTable;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.StepKind;
import epsim.upstream.internal.record.history.Operation;
import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Orders the steps of different threads, as far as the program did or the contract needs. Each order that it adds is one
 * that the recorded run had, so together they cannot deadlock. It adds none that others imply.
 */
final class Order {
    private final ListMultimap<Integer, Draft> threads;
    private final Map<Integer, Deque<Entry>> news = new HashMap<>();

    /** For a thread and another, the time of that other's latest call which the program has ordered before. */
    private final Table<Integer, Integer, Long> known = TreeBasedTable.create();

    private final Map<Object, Draft> lastChange = new HashMap<>();
    private final Table<Object, Integer, Draft> lastUses = Tables.newCustomTable(new HashMap<>(), TreeMap::new);

    /** The operations whose completions a thread reads for another, and the steps by which each has surely ended. */
    private final Map<Operation, List<Draft>> delegated = new LinkedHashMap<>();

    private final Map<Inbox, Draft> lastReceives = new HashMap<>();
    private final boolean receivesInOrder;

    private Order(ListMultimap<Integer, Draft> threads, List<Entry> entries, boolean receivesInOrder) {
        this.receivesInOrder = receivesInOrder;
        this.threads = threads;
        for (Entry entry : entries) {
            if (entry.kind() == Kind.AFTER) {
                news.computeIfAbsent(entry.thread(), unused -> new ArrayDeque<>())
                        .add(entry);
            }
        }
    }

    /**
     * Returns each thread's steps in their order, with the threads in the order of their first steps.
     *
     * @param receivesInOrder whether receives that compete for messages keep their order too
     */
    static ListMultimap<Integer, Draft> of(List<Draft> drafts, List<Entry> entries, boolean receivesInOrder) {
        List<Draft> sorted = new ArrayList<>(drafts);
        sorted.sort(Comparator.comparingLong(draft -> draft.end));
        ListMultimap<Integer, Draft> threads =
                MultimapBuilder.linkedHashKeys().arrayListValues().build();
        Order order = new Order(threads, entries, receivesInOrder);
        for (Draft draft : sorted) {
            if (draft.is(StepKind.POLL)) {
                draft.operations.stream()
                        .filter(operation -> operation.post.thread() != draft.thread)
                        .forEach(operation -> order.delegated.put(operation, new ArrayList<>()));
            }
        }
        sorted.forEach(order::place);
        return threads;
    }

    private void place(Draft draft) {
        List<Draft> own = threads.get(draft.thread);
        draft.atBegin = new HashMap<>(own.isEmpty() ? Map.of() : own.get(own.size() - 1).atEnd);
        draft.position = own.size() + 1;
        follow(draft, orderedByProgram(draft));
        if (follow(draft, neededByContract(draft))) {
            draft.remarks.add(Remark.ORDER_KEPT);
        }
        if (receivesInOrder) {
            followRival(draft);
        }
        awaitDelegated(draft);
        draft.atEnd = new HashMap<>(draft.atBegin);
        draft.atEnd.put(draft.thread, draft.position);
        List<Draft> until = List.copyOf(draft.until);
        draft.until.clear();
        draft.until.addAll(notImplied(until, draft.atEnd));
        noteEnds(draft);
        own.add(draft);
        draft.uses.forEach(used -> lastUses.put(used, draft.thread, draft));
        draft.changes.forEach(changed -> lastChange.put(changed, draft));
    }

    private List<Draft> orderedByProgram(Draft draft) {
        Deque<Entry> entries = news.getOrDefault(draft.thread, new ArrayDeque<>());
        Map<Integer, Long> times = known.row(draft.thread);
        while (!entries.isEmpty() && entries.getFirst().begin() <= draft.begin) {
            Entry entry = entries.removeFirst();
            times.merge((int) entry.other(), entry.value(), Math::max);
        }
        List<Draft> sources = new ArrayList<>();
        times.forEach((thread, time) -> Lists.reverse(threads.get(thread)).stream()
                .filter(source -> source.end <= time)
                .findFirst()
                .ifPresent(sources::add));
        return sources;
    }

    /** Calls that overlapped in the recorded run stay free to: that breach is the program's. */
    private List<Draft> neededByContract(Draft draft) {
        return Stream.concat(
                        Sets.union(draft.uses, draft.changes).stream().map(lastChange::get),
                        draft.changes.stream().flatMap(changed -> lastUses.row(changed).values().stream()))
                .filter(source -> source != null && source.end < draft.begin)
                .toList();
    }

    private void followRival(Draft draft) {
        if (draft.makes instanceof Operation receive && receive.receives()) {
            Draft rival = lastReceives.put(Inbox.of(receive, draft), draft);
            if (rival != null && rival.end < draft.begin && follow(draft, List.of(rival))) {
                draft.remarks.add(Remark.RECEIVES_IN_ORDER);
            }
        }
    }

    /** Returns whether any of them was new. */
    @CanIgnoreReturnValue
    private static boolean follow(Draft draft, List<Draft> sources) {
        return draft.after.addAll(notImplied(sources, draft.atBegin));
    }

    /** Those that the clock does not have yet, in the order of their threads. It has all of them afterwards. */
    private static List<Draft> notImplied(List<Draft> sources, Map<Integer, Integer> clock) {
        List<Draft> latestFirst = new ArrayList<>(sources);
        latestFirst.sort(Comparator.comparingLong(source -> -source.end));
        List<Draft> needed = new ArrayList<>();
        for (Draft source : latestFirst) {
            if (clock.getOrDefault(source.thread, 0) < source.position) {
                source.atEnd.forEach((thread, position) -> clock.merge(thread, position, Math::max));
                needed.add(source);
            }
        }
        needed.sort(Comparator.comparingInt(source -> source.thread));
        return needed;
    }

    /** A thread that has heard from the reader is taken to wait for its own operations, and for those that it cuts off. */
    private void awaitDelegated(Draft draft) {
        delegated.forEach((operation, witnesses) -> {
            Entry completion = operation.completion().orElseThrow();
            if (completion.thread() == draft.thread || witnesses.stream().anyMatch(draft::follows)) {
                return;
            }
            boolean concerns = operation.post.thread() == draft.thread || draft.changes.contains(operation.endpoint);
            boolean heard = concerns
                    && requireNonNullElse(known.get(draft.thread, completion.thread()), 0L) >= completion.end();
            boolean reuses = draft.operations.stream()
                    .anyMatch(it ->
                            draft.changes.contains(it) && operation.successor().equals(Optional.of(it.post)));
            if (heard || reuses) {
                draft.awaited.add(operation);
                witnesses.add(draft);
            }
            if (reuses && !heard) {
                draft.remarks.add(Remark.COMPLETION_ASSUMED);
            }
        });
    }

    /** A poll must last until what it serves has ended, or a thread that waits for that could hang. */
    private void noteEnds(Draft draft) {
        delegated.forEach((operation, witnesses) -> {
            boolean closes = draft.is(StepKind.CLOSE) && draft.changes.contains(operation.endpoint);
            boolean serves = draft.is(StepKind.POLL) && draft.operations.contains(operation);
            if (serves && witnesses.stream().noneMatch(it -> draft.atEnd.getOrDefault(it.thread, 0) >= it.position)) {
                draft.name(Keys.UNTIL, operation);
            }
            if (closes || serves) {
                witnesses.add(draft);
            }
        });
    }
}
