package epsim.scenarios.internal.interpreter;

import epsim.core.Cell;
import epsim.core.Loop;
import epsim.core.Sim;
import epsim.models.fabric.Completion;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.language.Call;
import java.util.List;

/** One posted operation, as the application tracks it. */
final class Operation {
    private static final long POSTED = 0;
    private static final long CANCELLED = 1;
    private static final long SUCCEEDED = 2;

    final String name;
    final Call.Verb verb;
    final EndpointHandle endpoint;
    final long context;
    /** The named memory that a thread may free once it sees this done. */
    private final List<Memory> memory;
    /** One of the constants, or the negative error that it ended with. */
    private final Cell state;

    Operation(Sim sim, String name, Call.Verb verb, EndpointHandle endpoint, long context, List<Memory> memory) {
        this.name = name;
        this.verb = verb;
        this.endpoint = endpoint;
        this.context = context;
        this.memory = memory;
        state = sim.cell(POSTED);
    }

    /** Closing an endpoint drops its operations without completions. */
    boolean isOutstanding() {
        long now = state.get();
        return (now == POSTED || now == CANCELLED) && !endpoint.isClosed();
    }

    int result() {
        return (int) Math.min(state.get(), 0);
    }

    void complete(Completion entry) {
        int result = entry.error().map(Errno::result).orElse(0);
        if (result < 0 && !(result == Errno.ECANCELED.result() && state.get() == CANCELLED)) {
            endpoint.tellError(result);
        }
        if (!entry.more()) {
            memory.forEach(block -> block.handoff.release());
            state.set(result < 0 ? result : SUCCEEDED);
        }
    }

    /** The post itself failed. */
    void refuse(int result) {
        state.set(result);
        endpoint.tellError(result);
    }

    int cancel(Actor actor) {
        List<Turn> turns = endpoint.turnsOf(verb);
        Loop loop = actor.sim.pollingLoop();
        while (true) {
            Application.lap(loop);
            if (!isOutstanding()) {
                return 0;
            }
            state.set(CANCELLED);
            actor.sim.call(() -> "fi_cancel(" + endpoint.seenBy(actor) + ", " + name + ")");
            endpoint.enterData(actor, "fi_cancel", turns);
            int result = Fi.cancel(endpoint.endpoint, context);
            endpoint.leaveData(actor, turns);
            if (result != Errno.EAGAIN.result()) {
                return actor.noted("fi_cancel", result);
            }
            endpoint.progress(actor);
        }
    }
}
