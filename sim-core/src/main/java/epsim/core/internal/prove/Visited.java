package epsim.core.internal.prove;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The states that the search has been in. Workers share it. Once it is full, new states are simply not remembered. */
final class Visited {
    private static final int BYTES_PER_STATE = 400;

    /** A run that is under way. Its states do not count yet: two runs must not each rely on the other to go on. */
    static final class Visitor {
        volatile boolean finished;
    }

    /** {@code skipped} holds the keys of the actors that were asleep, and so were not tried. */
    private record Visit(Visitor visitor, List<Long> skipped) {}

    private final Map<Long, Visit> visits = new ConcurrentHashMap<>();
    private final long capacity = Runtime.getRuntime().maxMemory() / BYTES_PER_STATE;

    int size() {
        return visits.size();
    }

    /** Whether all that this visit would try has been tried. If not, the visit is remembered. */
    boolean covers(long state, List<Long> asleep, Visitor visitor) {
        Visit earlier = visits.get(state);
        if (earlier != null && asleep.containsAll(earlier.skipped())) {
            return earlier.visitor().finished;
        }
        if (earlier != null) {
            visits.put(
                    state,
                    new Visit(
                            visitor,
                            earlier.skipped().stream().filter(asleep::contains).toList()));
        } else if (visits.size() < capacity) {
            visits.put(state, new Visit(visitor, List.copyOf(asleep)));
        }
        return false;
    }
}
