package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Sim;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Rule;
import java.util.HashMap;
import java.util.Map;

/**
 * Watches rule C8 on one CQ. An error entry that an endpoint's close writes is a breach, but it does harm only if the
 * application has freed the context on the strength of the rule. An entry from before the close may stay in the CQ.
 *
 * <p>The maps need no tracking: a context is added before its post, and moves before its entry is in the queue.
 */
final class DiscardedOperations {
    private record Watched(Operation operation, NamedOperations group) {}

    private final Sim sim;
    private final Map<Long, Watched> posted = new HashMap<>();
    private final Map<Long, Watched> reportedByClose = new HashMap<>();

    DiscardedOperations(Sim sim) {
        this.sim = sim;
    }

    /** Only the context of a named operation can be freed. */
    void watch(Operation operation, NamedOperations group) {
        posted.put(operation.context, new Watched(operation, group));
    }

    void errorWritten(long context) {
        Watched watched = posted.get(context);
        if (watched != null && watched.operation().endpoint.isBeingClosedBy(sim.currentThread())) {
            reportedByClose.put(context, watched);
        }
    }

    void errorRead(long context, String error) {
        Watched watched = reportedByClose.remove(context);
        if (watched != null && watched.group().wasFreedAfterClose()) {
            Operation operation = watched.operation();
            throw ApplicationFrames.brokenPromise(
                    sim,
                    Rule.C8,
                    "fi_close(" + operation.endpoint.identity.fullName() + ") reported " + error + " for "
                            + operation.name + ", whose context was freed after that close");
        }
    }
}
