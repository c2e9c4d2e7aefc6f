package epsim.upstream.internal.record.history;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.Range;
import com.google.common.collect.Sets;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Limits;
import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Flag;
import epsim.upstream.internal.record.log.Kind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of a history that a scenario shows. Whole operations, objects and threads are left out, so what remains is
 * a run that the program could have had with shorter loops.
 */
public final class Selection {
    /** Operations that are alike and in flight at a close. More of them reach more of a provider's code. */
    private static final int IN_FLIGHT = 8;

    /** Addresses that are inserted and never used, as an MPI does for every rank. */
    private static final int IDLE_PEERS = 4;

    public final History history;
    private final Detail detail;
    private final Set<Integer> absentThreads = new HashSet<>();
    private final Set<Thing> things = new HashSet<>();
    private final Set<Operation> operations = new LinkedHashSet<>();
    private final Set<Peer> peers = new HashSet<>();
    private final Set<Event> events = Sets.newIdentityHashSet();
    private final Multiset<List<Object>> seen = HashMultiset.create();
    private final Map<List<Long>, Long> tagsByPlace = new HashMap<>();
    private final NavigableSet<Long> cuts = new TreeSet<>();
    private final Set<Thing> idleEqs;
    private long callsLeftOut;

    public Selection(History history, Detail detail) {
        this.history = history;
        this.detail = detail;
        idleEqs = history.things.stream()
                .filter(thing -> thing.is(Kind.OPEN_EQ))
                .collect(Collectors.toCollection(HashSet::new));
        history.things.forEach(thing -> thing.parents().forEach(idleEqs::remove));
        chooseThreads();
        chooseThings();
        history.events.stream()
                .filter(this::mayCutOperations)
                .forEach(event -> cuts.add(event.entry().begin()));
        history.events.stream().filter(event -> event.kind().posts()).forEach(this::chooseOperation);
        history.events.forEach(this::chooseEvent);
        keepLastCounts();
    }

    /** Every event of the threads that are shown, on objects that are. Polls are shaped by those left out too. */
    public List<Event> around() {
        return history.events.stream().filter(this::isAround).toList();
    }

    public boolean shows(Event event) {
        return events.contains(event);
    }

    public Set<Operation> operations() {
        return operations;
    }

    public Stream<Thing> things() {
        return history.things.stream().filter(things::contains);
    }

    /** How many calls it shows, polls apart. */
    public long size() {
        return events.stream().filter(event -> isCall(event.kind())).count();
    }

    public long callsLeftOut() {
        return callsLeftOut;
    }

    /** Whether an EQ is left out that serves no connection. Only providers that have connections model EQs. */
    public boolean omitsEq() {
        return !idleEqs.isEmpty();
    }

    public boolean renumbersTags() {
        return !tagsByPlace.isEmpty();
    }

    public long tagOf(Operation operation) {
        return detail.tags() || !operation.post.has(Flag.TAGGED)
                ? operation.tag() & Long.MAX_VALUE
                : tagsByPlace.computeIfAbsent(operation.post.frames(), place -> tagsByPlace.size() + 1L);
    }

    private static boolean isCall(Kind kind) {
        return kind != Kind.POLL && !kind.isFound();
    }

    private boolean isAround(Event event) {
        return things.contains(event.thing()) && isPresent(event.entry());
    }

    private boolean isPresent(@Nullable Entry entry) {
        return entry == null || !absentThreads.contains(entry.thread());
    }

    private void chooseThreads() {
        Map<Integer, Range<Long>> lives = new LinkedHashMap<>();
        Map<Integer, List<Long>> firstCalls = new HashMap<>();
        Set<Integer> needed = new HashSet<>();
        for (Event event : history.events) {
            neededFor(event).ifPresent(needed::add);
            firstCalls.putIfAbsent(event.entry().thread(), event.entry().frames());
            lives.merge(event.entry().thread(), Range.singleton(event.entry().time()), Range::span);
        }
        ListMultimap<Long, Long> ends = ArrayListMultimap.create();
        lives.forEach((thread, life) -> {
            // All threads of C++ begin in one function, so the first call tells them apart.
            long code = Objects.hash(history.log.routines().get(thread), firstCalls.get(thread));
            if (!admits(ends.get(code), life.lowerEndpoint(), life.upperEndpoint(), Limits.THREADS / 2)
                    && !needed.contains(thread)) {
                absentThreads.add(thread);
            }
        });
    }

    /** An object goes with the thread that opens or closes it, so that thread stays if another has a use for it. */
    private static OptionalInt neededFor(Event event) {
        int thread = event.entry().thread();
        int opener = event.thing().completed.thread();
        return thread == opener ? OptionalInt.empty() : OptionalInt.of(event.kind() == Kind.CLOSE ? thread : opener);
    }

    /** Whether there is room for one more life beside those that end at these times. Two in a row are always shown. */
    private boolean admits(List<Long> ends, long begin, long end, int most) {
        long over = ends.stream().filter(other -> other < begin).count();
        int crowd = detail.crowd() < Limits.PEERS / 2 ? detail.crowd() : most;
        boolean admitted = over < Math.max(detail.repeats(), 2) && ends.size() - over < crowd;
        if (admitted) {
            ends.add(end);
        }
        return admitted;
    }

    private void chooseThings() {
        ListMultimap<List<Object>, Long> ends = ArrayListMultimap.create();
        for (Event event : history.events) {
            Thing thing = event.thing();
            if (event.kind().opens()
                    && isPresent(event.entry())
                    && isPresent(thing.closed)
                    && things.containsAll(thing.parents())
                    && !idleEqs.contains(thing)
                    && (!thing.is(Kind.OPEN_LISTENER) || thing.bound.containsKey(Keys.EQ))
                    && admits(
                            ends.get(List.of(event.entry().thread(), thing.stem(), thing.opened.frames())),
                            thing.opened.begin(),
                            thing.closeTime(),
                            Limits.STEPS)
                    && thing.partner().map(this::admits).orElse(true)) {
                things.add(thing);
            }
        }
    }

    private boolean admits(Peer peer) {
        if (peers.size() < detail.crowd()) {
            peers.add(peer);
        }
        return peers.contains(peer);
    }

    private boolean mayCutOperations(Event event) {
        return isAround(event)
                && (event.kind() == Kind.SHUTDOWN
                        || event.kind() == Kind.REMOVE
                        || (event.kind() == Kind.CLOSE && event.thing().is(Kind.OPEN_ENDPOINT)));
    }

    private void chooseOperation(Event event) {
        Operation operation = requireNonNull(event.operation());
        Entry post = operation.post;
        if (!isAround(event) || !isPresent(operation.completion) || !isPresent(operation.cancel)) {
            return;
        }
        Entry completion = operation.completion;
        boolean inFlight = completion == null
                ? !post.has(Flag.SILENT)
                : !cuts.subSet(post.begin(), completion.end()).isEmpty();
        long size = completion != null && operation.receives() ? completion.size() : post.size();
        List<Object> likeness = List.of(
                post.thread(),
                post.kind(),
                post.frames(),
                operation.endpoint,
                Sets.difference(post.flags(), Set.of(Flag.RETRIED)).immutableCopy(),
                detail.classOf(size),
                operation.source(),
                tagOf(operation),
                operation.completion().map(Entry::result),
                operation.cancel != null,
                inFlight);
        boolean shown = operation.peek != null
                ? operations.contains(operation.peek)
                : seen.add(likeness, 1) < Math.max(detail.repeats(), inFlight ? IN_FLIGHT : 0)
                        && operation.source().map(this::admits).orElse(true);
        if (shown) {
            operations.add(operation);
        }
    }

    private void chooseEvent(Event event) {
        if (isAround(event) && isShown(event)) {
            events.add(event);
        } else if (isCall(event.kind()) && !idleEqs.contains(event.thing())) {
            callsLeftOut++;
        }
    }

    private boolean isShown(Event event) {
        Entry entry = event.entry();
        Operation operation = event.operation();
        if (operation != null) {
            boolean last = entry.kind() != Kind.COMPLETION || entry.equals(operation.completion);
            return operations.contains(operation) && (last || isAmongFirst(event, detail.repeats()));
        }
        Peer peer = event.peer();
        return switch (entry.kind()) {
            case INSERT, REMOVE ->
                peer != null
                        && (peers.contains(peer) || (peer.index() < IDLE_PEERS && admits(peer)))
                        && isAmongFirst(event, Math.max(detail.repeats(), 2));
            case CLOSE -> entry.result() == 0 || isAmongFirst(event, 1);
            case COMPLETION -> entry.has(Flag.REMOTE) && entry.result() == 0 && isAmongFirst(event, detail.repeats());
            case COUNTED, SIGNAL, REJECT, SHUTDOWN -> isAmongFirst(event, detail.repeats());
            default -> true;
        };
    }

    private boolean isAmongFirst(Event event, int most) {
        Entry entry = event.entry();
        List<Object> likeness =
                List.of(entry.thread(), entry.kind(), entry.frames(), event.thing(), Optional.ofNullable(event.peer()));
        return seen.add(likeness, 1) < most;
    }

    /** A counter's last value says that all is done. */
    private void keepLastCounts() {
        Map<Thing, Event> last = new HashMap<>();
        around().stream()
                .filter(event -> event.kind() == Kind.COUNTED)
                .forEach(event -> last.put(event.thing(), event));
        events.addAll(last.values());
    }
}
