package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Cell;
import epsim.core.Sim;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Rule;
import java.util.HashMap;
import java.util.Map;

/**
 * Watches rule C8 on one CQ. An error entry that an endpoint's close writes is a breach, but it does harm only if the
 * application has freed the context on the strength of the rule. An entry from before the close may stay in the CQ.
 *
 * <p>The maps need no tracking: a context is added before its post, and moves before its entry is in the queue. The entry
 * looks the same whoever wrote it, so a cell lets an exhaustive search tell the two states apart.
 */
final class DiscardedOperations {
    private record Watched(Operation operation, NamedOperations group) {}

    private record Reported(Watched watched, Cell unread) {}

    private final Sim sim;
    private final Map<Long, Watched> posted = new HashMap<>();
    private final Map<Long, Reported> reportedByClose = new HashMap<>();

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
            reportedByClose.put(context, new Reported(watched, sim.cell(1)));
        }
    }

    void errorRead(long context, String error) {
        Reported reported = reportedByClose.remove(context);
        if (reported == null) {
            return;
        }
        reported.unread().set(0);
        Watched watched = reported.watched();
        if (watched.group().wasFreedAfterClose()) {
            Operation operation = watched.operation();
            throw ApplicationFrames.brokenPromise(
                    sim,
                    Rule.C8,
                    "fi_close(" + operation.endpoint.identity.fullName() + ") reported " + error + " for "
                            + operation.name + ", whose context was freed after that close");
        }
    }
}
