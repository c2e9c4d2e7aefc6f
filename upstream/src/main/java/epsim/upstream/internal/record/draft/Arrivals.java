package epsim.upstream.internal.record.draft;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multiset;
import epsim.scenarios.internal.language.Key;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Name;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.upstream.internal.record.history.Event;
import epsim.upstream.internal.record.history.Operation;
import epsim.upstream.internal.record.history.Peer;
import epsim.upstream.internal.record.history.Selection;
import epsim.upstream.internal.record.history.Thing;
import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Flag;
import epsim.upstream.internal.record.log.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the program saw come from its peers. */
final class Arrivals {
    /** The size of a write that only a counter has shown. */
    private static final long UNKNOWN_SIZE = 64;

    final List<Message> messages = new ArrayList<>();

    /** Steps of peers that need no matching. */
    final ListMultimap<Peer, Draft> writes = LinkedListMultimap.create();

    private final Selection selection;
    private final Multiset<Thing> writesSeen = HashMultiset.create();
    private final Map<Thing, Long> awaitedCounts = new HashMap<>();
    private final Set<Operation> filled = new HashSet<>();

    /** {@code time} is when the program needed it. */
    record Message(Operation receive, long size, boolean data, long time) {}

    Arrivals(Selection selection) {
        this.selection = selection;
    }

    void completed(Entry completion, Operation operation) {
        boolean intoMultiReceive = operation.post.has(Flag.MULTI_RECEIVE)
                && completion.result() == 0
                && (completion.size() > 0 || !completion.has(Flag.MULTI_RECEIVE));
        if (operation.endpoint.isReachable()
                && (intoMultiReceive || (operation.tookMessage() && filled.add(operation)))) {
            long size = completion.has(Flag.SIZED) ? completion.size() : guessSize(operation, completion.end());
            long time = operation.post.has(Flag.PEEK) ? operation.post.begin() : completion.end();
            messages.add(new Message(operation, Calls.bytes(size), completion.has(Flag.DATA), time));
        }
    }

    /** A receive is often far longer than its message, so the endpoint's nearest send is the better guess. */
    private long guessSize(Operation receive, long time) {
        return selection.operations().stream()
                .filter(it -> it.endpoint == receive.endpoint && it.post.kind() == Kind.SEND)
                .min(Comparator.comparingLong(
                        it -> Math.abs(it.post.begin() - time) + (it.post.begin() > time ? time : 0)))
                .map(send -> send.post.size())
                .orElse(receive.post.has(Flag.MULTI_RECEIVE) ? UNKNOWN_SIZE : receive.post.size());
    }

    /** The wait for a peer's write with data. There is none if no region that is shown can have taken it. */
    Optional<Draft> written(Event completion, Waits waits) {
        Thing cq = completion.thing();
        return target(Keys.RX_CQ, completion).map(target -> {
            writesSeen.add(cq);
            Draft wait = waits.forRemoteWrites(completion, writesSeen.count(cq));
            write(target, completion.entry(), wait, Step.of(StepKind.PEER_WRITE, Keys.DATA, true));
            return wait;
        });
    }

    /** The wait for a counter's new value. There is none if it counts nothing new that is shown. */
    Optional<Draft> counted(Event counted, Waits waits) {
        Thing counter = counted.thing();
        Entry read = counted.entry();
        long own = waits.operationsIn(counted);
        Optional<Target> target =
                target(Keys.TARGET_COUNTER, counted).filter(unused -> own + writesSeen.count(counter) < read.value());
        target.ifPresent(unused -> writesSeen.add(counter));
        long value = own + writesSeen.count(counter);
        if (value <= awaitedCounts.getOrDefault(counter, 0L)) {
            return Optional.empty();
        }
        awaitedCounts.put(counter, value);
        Draft wait = waits.forCount(counted, value);
        target.ifPresent(it -> write(it, read, wait, Step.of(StepKind.PEER_WRITE)));
        selection.operations().stream()
                .filter(operation -> operation.endpoint.bound.get(Keys.RECEIVE_COUNTER) == counter
                        && operation.post.begin() < read.end()
                        && operation.endpoint.isReachable()
                        && operation.wasCounted()
                        && operation.tookMessage())
                .limit(own)
                .filter(filled::add)
                .forEach(it ->
                        messages.add(new Message(it, Calls.bytes(guessSize(it, read.end())), false, read.end())));
        return Optional.of(wait);
    }

    boolean filled(Operation receive) {
        return filled.contains(receive);
    }

    private record Target(Thing endpoint, Thing region) {}

    /** A completion names neither, so they are the first endpoint and the largest region that it can be about. */
    private Optional<Target> target(Key<Name> binding, Event found) {
        long time = found.entry().end();
        return selection
                .things()
                .filter(it -> it.bound.get(binding) == found.thing() && it.isOpenAt(time) && it.isReachable())
                .findFirst()
                .flatMap(endpoint -> selection
                        .things()
                        .filter(it -> it.is(Kind.OPEN_REGION)
                                && it.opened.has(Flag.REMOTE)
                                && it.domain == endpoint.domain
                                && it.isOpenAt(time))
                        .max(Comparator.comparingLong(it -> Calls.bytes(it.opened.size())))
                        .map(region -> new Target(endpoint, region)));
    }

    private void write(Target target, Entry found, Draft wait, Step step) {
        long size = found.has(Flag.SIZED) && found.size() > 0 ? found.size() : UNKNOWN_SIZE;
        long room = Math.max(Calls.bytes(target.region().opened.size()), 1);
        Draft write = remote(step.with(Keys.SIZE, Math.min(size, room)), found.end());
        write.names.put(Keys.RECEIVER, target.endpoint());
        write.names.put(Keys.REGION, target.region());
        writes.put(target.endpoint().partner().orElse(Peer.FIRST), write);
        wait.uses.add(target.endpoint());
        wait.uses.add(target.region());
    }

    static Draft remote(Step step, long time) {
        return new Draft(step, Draft.REMOTE, time, time, List.of(), List.of());
    }
}
