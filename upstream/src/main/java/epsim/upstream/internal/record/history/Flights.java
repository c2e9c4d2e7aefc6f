package epsim.upstream.internal.record.history;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import epsim.scenarios.internal.language.Keys;
import epsim.upstream.internal.record.log.Entry;
import epsim.upstream.internal.record.log.Flag;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Matches completions, cancels and counts to the operations that they are about. */
final class Flights {
    /** The oldest first. Several may have one context, as when a program gives none. */
    private final ListMultimap<Long, Operation> outstanding = LinkedListMultimap.create();

    private final Map<Long, Operation> lastEnded = new HashMap<>();
    private final ListMultimap<Thing, Operation> uncounted = LinkedListMultimap.create();
    private final Map<Thing, Long> counts = new HashMap<>();

    void posted(Operation operation) {
        Entry post = operation.post;
        if (!post.has(Flag.SILENT)) {
            Operation earlier = lastEnded.remove(post.context());
            if (earlier != null && post.context() != 0) {
                earlier.successor = post;
            }
            outstanding.put(post.context(), operation);
        }
        Thing counter = operation.endpoint.bound.get(operation.counterKey());
        if (counter != null) {
            uncounted.put(counter, operation);
        }
    }

    /** The peek whose message a claim with this context takes. */
    Optional<Operation> claimed(long context) {
        return Optional.ofNullable(lastEnded.get(context))
                .filter(peek -> peek.post.has(Flag.PEEK) && peek.post.has(Flag.CLAIM) && peek.tookMessage());
    }

    Optional<Operation> cancelled(Entry cancel, Thing endpoint) {
        Optional<Operation> found = outstanding.get(cancel.context()).stream()
                .filter(operation -> operation.endpoint == endpoint && operation.cancel == null)
                .findFirst();
        found.ifPresent(operation -> operation.cancel = cancel);
        return found;
    }

    /** An operation of an endpoint that is closed is the last choice, since its context may be in use again. */
    Optional<Operation> completed(Entry completion, Thing cq) {
        List<Operation> candidates = outstanding.get(completion.context());
        Optional<Operation> found =
                first(candidates, completion, cq, true).or(() -> first(candidates, completion, cq, false));
        found.filter(operation -> !operation.post.has(Flag.MULTI_RECEIVE)
                        || completion.has(Flag.MULTI_RECEIVE)
                        || completion.result() < 0)
                .ifPresent(operation -> {
                    operation.completion = completion;
                    candidates.remove(operation);
                    lastEnded.put(completion.context(), operation);
                });
        return found;
    }

    /** Takes a count to be of the oldest operations that the counter counts. */
    void counted(Thing counter, long count) {
        Iterator<Operation> oldest = uncounted.get(counter).iterator();
        for (long so = counts.getOrDefault(counter, 0L); so < count && oldest.hasNext(); so++) {
            oldest.next().counted = true;
            oldest.remove();
            counts.put(counter, so + 1);
        }
    }

    private static Optional<Operation> first(List<Operation> candidates, Entry completion, Thing cq, boolean open) {
        return candidates.stream()
                .filter(operation -> (operation.endpoint.closed == null) == open
                        && operation.endpoint.bound.get(operation.receives() ? Keys.RX_CQ : Keys.TX_CQ) == cq
                        && !completion.has(operation.receives() ? Flag.TRANSMITS : Flag.RECEIVES))
                .findFirst();
    }
}
