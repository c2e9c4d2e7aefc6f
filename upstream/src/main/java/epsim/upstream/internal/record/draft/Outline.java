package epsim.upstream.internal.record.draft;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.upstream.internal.record.history.Named;
import epsim.upstream.internal.record.history.Peer;
import epsim.upstream.internal.record.history.Selection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A scenario but for its names.
 *
 * @param threads the steps between {@code setup} and {@code teardown}, by the number of their thread in the log
 */
public record Outline(
        List<Lock> mutexes,
        Map<Peer, List<Draft>> peers,
        List<Draft> setup,
        Map<Integer, List<Draft>> threads,
        List<Draft> teardown) {

    public static Outline of(Selection selection) {
        return of(selection, false);
    }

    private static Outline of(Selection selection, boolean receivesInOrder) {
        Arrivals arrivals = new Arrivals(selection);
        List<Draft> drafts = Polls.among(Calls.of(selection), selection, arrivals);
        ListMultimap<Integer, Draft> ordered = Order.of(drafts, selection.history.log.entries(), receivesInOrder);
        List<Draft> all = ordered.values().stream()
                .sorted(Comparator.comparingLong(draft -> draft.end))
                .toList();
        Peers peers = new Peers(all, arrivals);
        if (!receivesInOrder && peers.needReceivesInOrder()) {
            return of(selection, true);
        }
        Map<Integer, List<Draft>> threads = new LinkedHashMap<>();
        ordered.keySet().forEach(thread -> threads.put(thread, new ArrayList<>(ordered.get(thread))));
        Outline outline = new Outline(Locks.assign(all), peers.all(), new ArrayList<>(), threads, new ArrayList<>());
        if (!all.isEmpty()) {
            outline.divide(all.get(0).thread);
        }
        Merging.apply(outline.lists());
        simplifyWaits(outline.all().toList());
        return outline;
    }

    public Stream<Draft> all() {
        return lists().stream().flatMap(List::stream);
    }

    private List<List<Draft>> lists() {
        return Streams.concat(Stream.of(setup, teardown), threads.values().stream(), peers.values().stream())
                .toList();
    }

    /** Moves what the first thread does before all others into the setup, and what it does after them into the teardown. */
    private void divide(int first) {
        List<Draft> own = requireNonNull(threads.get(first));
        Collection<List<Draft>> others =
                Maps.filterKeys(threads, thread -> thread != first).values();
        // A peer cannot name what the teardown makes.
        Set<Named> known = peers.values().stream()
                .flatMap(List::stream)
                .flatMap(draft -> draft.names.values().stream())
                .collect(Collectors.toSet());
        for (Draft draft : Lists.reverse(own)) {
            boolean last = others.isEmpty()
                    ? draft.is(StepKind.CLOSE) || draft.is(StepKind.SHUTDOWN)
                    : others.stream().allMatch(other -> draft.follows(other.get(other.size() - 1)));
            if (!last || draft.makes().filter(known::contains).isPresent()) {
                break;
            }
            teardown.add(0, draft);
        }
        own.subList(own.size() - teardown.size(), own.size()).clear();
        while (others.isEmpty() && !teardown.isEmpty() && endsLoop(teardown.get(0), own)) {
            own.add(teardown.remove(0));
        }
        own.stream()
                .takeWhile(
                        draft -> others.stream().allMatch(other -> other.get(0).follows(draft)))
                .forEach(setup::add);
        own.subList(0, setup.size()).clear();
        threads.values().removeIf(List::isEmpty);
        Set<Draft> early = Set.copyOf(setup);
        threads.values().stream().flatMap(List::stream).forEach(draft -> draft.after.removeAll(early));
        teardown.forEach(draft -> draft.after.clear());
    }

    /** Whether a close is that of a loop's last round, and so belongs with the others. */
    private static boolean endsLoop(Draft close, List<Draft> before) {
        return before.stream()
                .anyMatch(other -> other.step.equals(close.step)
                        && other.frames.equals(close.frames)
                        && stemsOf(other).equals(stemsOf(close)));
    }

    private static List<String> stemsOf(Draft draft) {
        return draft.names.values().stream().map(Named::stem).toList();
    }

    /** A {@code wait} says the same as a plain poll for operations, if no other thread reads their endpoints' CQs. */
    private static void simplifyWaits(List<Draft> drafts) {
        for (Draft draft : drafts) {
            boolean plain = draft.is(StepKind.POLL)
                    && draft.names.containsKey(Keys.UNTIL)
                    && draft.until.isEmpty()
                    && draft.mutexes.isEmpty()
                    && !draft.step.has(Keys.BLOCKING)
                    && !draft.step.has(Keys.REMOTE_WRITES)
                    && draft.operations.stream().allMatch(operation -> operation.post.thread() == draft.thread);
            if (plain && readsNoneOfOthers(draft, drafts)) {
                draft.step = Step.of(StepKind.WAIT);
                draft.names.removeAll(Keys.CQS);
                draft.names.putAll(Keys.FOR, draft.names.removeAll(Keys.UNTIL));
            }
        }
    }

    private static boolean readsNoneOfOthers(Draft poll, List<Draft> drafts) {
        Set<Object> unread = Sets.difference(poll.uses, poll.names.get(Keys.CQS));
        return unread.isEmpty()
                || drafts.stream()
                        .noneMatch(other -> other.thread != Draft.REMOTE
                                && other.mayOverlap(poll)
                                && !Collections.disjoint(other.uses, unread));
    }
}
