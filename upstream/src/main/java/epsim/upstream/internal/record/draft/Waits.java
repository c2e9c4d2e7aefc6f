package epsim.upstream.internal.record.draft;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import epsim.upstream.internal.record.history.Event;
import epsim.upstream.internal.record.history.Operation;
import epsim.upstream.internal.record.history.Selection;
import epsim.upstream.internal.record.history.Thing;
import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Flag;
import epsim.upstream.internal.record.log.Kind;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Which thread waits for which completion, and the steps for that. */
final class Waits {
    /** Over 100 ms, so that it runs out only when nothing else can happen. */
    static final Duration PATIENCE = Duration.ofMillis(200);

    /** A blocking read gets a timeout wherever another thread may take what it waits for. */
    private static final Duration NAP = Duration.ofMillis(10);

    private static final int MOST_BATCH = 1024;

    private final Selection selection;

    /** Each thread's polling loops on each queue, by the time of their end. */
    private final Table<Integer, Thing, NavigableMap<Long, Entry>> loops = HashBasedTable.create();

    /** The places in the program at which a thread has posted something whose completion it read itself. */
    private final Set<List<Object>> selfServed = new HashSet<>();

    private final Set<Thing> withMultiReceive = new HashSet<>();
    private final boolean oneThread;

    Waits(Selection selection, List<Event> events) {
        this.selection = selection;
        oneThread =
                events.stream().map(event -> event.entry().thread()).distinct().count() == 1;
        for (Event event : events) {
            Entry entry = event.entry();
            Operation operation = event.operation();
            if (event.kind() == Kind.POLL) {
                loops.row(entry.thread())
                        .computeIfAbsent(event.thing(), unused -> new TreeMap<>())
                        .put(entry.end(), entry);
            } else if (operation != null && event.kind().isFound() && entry.thread() == operation.post.thread()) {
                selfServed.add(placeOf(operation));
            } else if (event.kind() == Kind.RECEIVE && entry.has(Flag.MULTI_RECEIVE)) {
                withMultiReceive.add(event.thing());
            }
        }
    }

    private static List<Object> placeOf(Operation operation) {
        return List.of(operation.post.thread(), operation.post.frames());
    }

    /** Whether the thread that posted it leaves the reading of its completion to another. */
    boolean isDelegated(Event completion, Operation operation) {
        if (completion.entry().thread() == operation.post.thread()) {
            return false;
        }
        NavigableMap<Long, Entry> own = loops.get(operation.post.thread(), completion.thing());
        if (own == null) {
            return true;
        }
        Map.Entry<Long, Entry> next = own.ceilingEntry(operation.post.begin());
        return !selfServed.contains(placeOf(operation))
                && (next == null || next.getValue().begin() > completion.entry().end());
    }

    /** Whether it ends in every run of the scenario. Peers here never fail, and fill no buffer to the same byte. */
    boolean surelyEnds(Operation operation) {
        Thing endpoint = operation.endpoint;
        boolean mayBeStarved = (operation.tookMessage() && !endpoint.isReachable())
                || (withMultiReceive.contains(endpoint) && !operation.post.has(Flag.TAGGED))
                || endpoint.shutDown()
                        .filter(it -> it.thread() != operation.post.thread())
                        .isPresent();
        return !operation.failed() && !(operation.receives() && mayBeStarved);
    }

    /** The wait of the thread that posted an operation. If another read the completion, it is where this one polls next. */
    Draft forOperation(Event completion, Operation operation) {
        Entry read = completion.entry();
        Thing cq = completion.thing();
        int thread = operation.post.thread();
        long time = read.end();
        if (read.thread() != thread) {
            NavigableMap<Long, Entry> own = requireNonNull(loops.get(thread, cq));
            Map.Entry<Long, Entry> next = own.ceilingEntry(time);
            read = requireNonNullElse(next, own.lastEntry()).getValue();
            long latest = Math.min(
                    operation.endpoint.closeTime(),
                    operation.successor().map(Entry::begin).orElse(Long.MAX_VALUE));
            time = next != null && read.begin() < latest ? Math.max(time, read.begin()) : time;
        }
        time = Math.max(time, operation.post.end());
        boolean sure = surelyEnds(operation);
        Step step = sure ? poll(read, cq, oneThread) : Step.of(StepKind.WAIT, Keys.GIVE_UP_AFTER, PATIENCE);
        Draft draft = new Draft(step, thread, time, time, read.frames(), read.locks());
        if (sure) {
            draft.names.put(Keys.CQS, cq);
        }
        draft.name(sure ? Keys.UNTIL : Keys.FOR, operation);
        draft.uses.addAll(operation.endpoint.cqs());
        draft.operations.add(operation);
        return draft;
    }

    /** {@code total} counts the writes of peers that this CQ has shown since it was opened. */
    Draft forRemoteWrites(Event completion, int total) {
        Entry read = completion.entry();
        return at(read, poll(read, completion.thing(), oneThread).with(Keys.REMOTE_WRITES, total))
                .on(Keys.CQS, completion.thing());
    }

    /** It has a timeout, since providers differ in what they count. */
    Draft forCount(Event counted, long value) {
        Entry read = counted.entry();
        Step step = Step.of(StepKind.WAIT_COUNTER, Keys.VALUE, value)
                .with(Keys.BLOCKS_ON_COUNTER, blocks(read, counted.thing()))
                .with(Keys.GIVE_UP_AFTER, PATIENCE);
        return at(read, step).on(Keys.COUNTER, counted.thing());
    }

    /** How many of the operations that are shown a count includes. */
    long operationsIn(Event counted) {
        long shown = selection.operations().stream()
                .filter(operation -> operation.wasCounted()
                        && operation.post.begin() < counted.entry().end()
                        && operation.endpoint.bound.get(operation.counterKey()) == counted.thing())
                .count();
        return Math.min(shown, counted.entry().value());
    }

    private static Draft at(Entry read, Step step) {
        return new Draft(step, read.thread(), read.end(), read.end(), read.frames(), read.locks());
    }

    /** A {@code poll} that reads as this call did. Only with {@code patient} may it block for ever. */
    static Step poll(Entry read, Thing queue, boolean patient) {
        Step step = Step.of(StepKind.POLL);
        if (!queue.is(Kind.OPEN_CQ)) {
            return step;
        }
        if (!read.kind().isFound() && read.size() > 0) {
            step = step.with(Keys.BATCH, (int) Math.min(read.size(), MOST_BATCH));
        }
        return blocks(read, queue)
                ? step.with(Keys.BLOCKING, true)
                        .withOptional(Keys.TIMEOUT, Optional.of(NAP).filter(unused -> !patient))
                : step;
    }

    private static boolean blocks(Entry read, Thing queue) {
        return read.has(Flag.BLOCKING) && queue.opened.has(Flag.WAIT_OBJECT);
    }
}
