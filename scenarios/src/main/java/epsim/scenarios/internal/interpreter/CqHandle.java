package epsim.scenarios.internal.interpreter;

import epsim.core.Cell;
import epsim.core.Heap;
import epsim.models.fabric.Completion;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.language.Step;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An open completion queue. */
final class CqHandle extends Handle {
    final CompletionQueue queue;
    final List<Turn> turns;
    private final boolean waitObject;
    private final Cell ready;

    CqHandle(Identity identity, CompletionQueue queue, DomainHandle domain, boolean waitObject) {
        super(Kind.CQ, identity, queue, List.of(domain));
        this.queue = queue;
        this.waitObject = waitObject;
        turns = domain.serialization().turnsOf(identity);
        ready = identity.maker().sim.cell(0);
    }

    /** Lets it be read from now on, as rule O2 has it. Only the first endpoint writes. */
    void endpointEnabled() {
        if (ready.get() == 0) {
            ready.set(1);
        }
    }

    /** Reads once and handles what comes. Without an enabled endpoint it does nothing. */
    void read(Actor actor, Reading how) {
        if (ready.get() == 0) {
            return;
        }
        List<Completion> entries = new ArrayList<>();
        String function = how.blocking() ? "fi_cq_sread" : "fi_cq_read";
        begin(actor, function);
        int result;
        if (how.blocking()) {
            requireWaitObject(actor, function);
            result = Fi.cqSread(queue, how.batch(), how.timeout(), entries::add);
        } else {
            result = Fi.cqRead(queue, how.batch(), entries::add);
        }
        leaveData(actor, turns);
        if (result == Errno.EAVAIL.result()) {
            begin(actor, "fi_cq_readerr");
            Fi.cqReaderr(queue, entries::add);
            leaveData(actor, turns);
        }
        for (Completion entry : entries) {
            handle(actor, entry);
        }
    }

    /** No threading level covers a signal: it exists to reach a thread that is in a read. */
    int signal(Actor actor) {
        actor.sim.call(() -> "fi_cq_signal(" + seenBy(actor) + ")");
        enter(actor, "fi_cq_signal");
        requireWaitObject(actor, "fi_cq_signal");
        int result = Fi.cqSignal(queue);
        leave(actor);
        return actor.noted("fi_cq_signal", result);
    }

    private void begin(Actor actor, String function) {
        actor.sim.call(() -> function + "(" + seenBy(actor) + ")");
        enterData(actor, function, turns);
    }

    private void requireWaitObject(Actor actor, String function) {
        if (!waitObject) {
            throw Application.misuse(
                    actor.sim,
                    Rule.P5,
                    function + " uses " + identity.fullName() + ", which lacks 'wait-object: true'");
        }
    }

    private static void handle(Actor actor, Completion entry) {
        Heap heap = actor.sim.heap();
        String outcome = entry.error().map(Errno::name).orElse("completion");
        if (entry.context() == 0) {
            actor.sim.note(() -> "gets " + outcome + " for no operation");
            return;
        }
        actor.sim.note(() -> "gets " + outcome + " for " + heap.describe(entry.context()));
        Application.touchContext(heap, entry.context()).complete(entry);
    }

    /** How a CQ is read. */
    record Reading(int batch, boolean blocking, Optional<Duration> timeout) {
        static final Reading PLAIN = new Reading(Step.Poll.DEFAULT_BATCH, false, Optional.empty());
    }
}
