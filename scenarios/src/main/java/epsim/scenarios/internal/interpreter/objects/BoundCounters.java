package epsim.scenarios.internal.interpreter.objects;

import epsim.models.fabric.Counter;
import epsim.models.fabric.Endpoint;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.language.Verb;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The counters of an endpoint, by what they count. */
public record BoundCounters(
        @Nullable CounterHandle sends,
        @Nullable CounterHandle receives,
        @Nullable CounterHandle rma,
        @Nullable CounterHandle target) {
    @Nullable
    CounterHandle of(Verb verb) {
        return switch (verb) {
            case SEND, SEND_VECTOR -> sends;
            case RECEIVE, MULTI_RECEIVE, PEEK -> receives;
            case READ, WRITE -> rma;
        };
    }

    /** Each counter once. */
    List<CounterHandle> all() {
        return sends == null && receives == null && rma == null && target == null
                ? List.of()
                : Stream.of(sends, receives, rma, target)
                        .filter(Objects::nonNull)
                        .distinct()
                        .toList();
    }

    /** Makes one call for each counter, and returns the first error. */
    int bind(Endpoint endpoint) {
        if (target != null) {
            target.countsMore();
        }
        int result = 0;
        for (CounterHandle counter : all()) {
            Set<Counter.Event> events = EnumSet.allOf(Counter.Event.class);
            events.removeIf(event -> !counter.equals(of(event)));
            result = result < 0 ? result : Fi.epBind(endpoint, counter.counter, events);
        }
        return result;
    }

    private @Nullable CounterHandle of(Counter.Event event) {
        return switch (event) {
            case SEND -> sends;
            case RECEIVE -> receives;
            case READ, WRITE -> rma;
            case REMOTE_READ, REMOTE_WRITE -> target;
        };
    }
}
