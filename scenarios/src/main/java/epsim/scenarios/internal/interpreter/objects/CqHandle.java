package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Cell;
import epsim.core.Heap;
import epsim.models.fabric.Completion;
import epsim.models.fabric.CompletionQueue;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.ExclusiveUse;
import epsim.scenarios.internal.interpreter.contract.Identity;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.StepKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An open completion queue. */
public final class CqHandle extends Handle {
    final CompletionQueue queue;
    final List<ExclusiveUse> uses;
    final DiscardedOperations discarded;
    private final boolean waitObject;
    private final Cell ready;
    private final Cell remoteWrites;

    public CqHandle(Identity identity, CompletionQueue queue, DomainHandle domain, boolean waitObject) {
        super(Kind.CQ, identity, queue, List.of(domain));
        this.queue = queue;
        this.waitObject = waitObject;
        uses = domain.monitor().usesOf(identity);
        ready = identity.maker().sim().cell(0);
        remoteWrites = identity.maker().sim().cell(0);
        discarded = new DiscardedOperations(identity.maker().sim());
        queue.watchErrors(discarded::errorWritten);
    }

    /** Lets it be read from now on, as rule O2 has it. Only the first endpoint writes. */
    void endpointEnabled() {
        if (ready.get() == 0) {
            ready.set(1);
        }
    }

    /** Reads once and handles what comes. Without an enabled endpoint it does nothing. */
    public void read(Caller caller, Reading how) {
        if (ready.get() == 0) {
            return;
        }
        List<Completion> entries = new ArrayList<>();
        String function = how.blocking() ? "fi_cq_sread" : "fi_cq_read";
        begin(caller, function);
        int result;
        if (how.blocking()) {
            requireWaitObject(waitObject, caller, function);
            result = Fi.cqSread(queue, how.batch(), how.timeout(), entries::add);
        } else {
            result = Fi.cqRead(queue, how.batch(), entries::add);
        }
        leaveData(caller, uses);
        if (result == Errno.EAVAIL.result()) {
            begin(caller, "fi_cq_readerr");
            Fi.cqReaderr(queue, entries::add);
            leaveData(caller, uses);
        }
        for (Completion entry : entries) {
            handle(caller, entry);
        }
    }

    /** How many peers' writes with remote CQ data its readers have seen. */
    public long remoteWrites() {
        return remoteWrites.get();
    }

    /** No threading level covers a signal: it exists to reach a thread that is in a read. */
    public int signal(Caller caller) {
        caller.sim().call(() -> "fi_cq_signal(" + seenBy(caller) + ")");
        enter(caller, "fi_cq_signal");
        requireWaitObject(waitObject, caller, "fi_cq_signal");
        int result = Fi.cqSignal(queue);
        leave(caller);
        return caller.noted("fi_cq_signal", result);
    }

    private void begin(Caller caller, String function) {
        caller.sim().call(() -> function + "(" + seenBy(caller) + ")");
        enterData(caller, function, uses);
    }

    private void handle(Caller caller, Completion entry) {
        Heap heap = caller.sim().heap();
        String outcome = entry.error().map(Errno::name).orElse("completion");
        if (entry.context() == 0 && entry.error().isEmpty()) {
            caller.sim().note(() -> "gets the remote CQ data of a peer's write");
            remoteWrites.add(1);
            return;
        }
        if (entry.context() == 0) {
            caller.sim().note(() -> "gets " + outcome + " for no operation");
            return;
        }
        caller.sim().note(() -> "gets " + outcome + " for " + heap.describe(entry.context()));
        if (entry.error().isPresent()) {
            discarded.errorRead(entry.context(), outcome);
        }
        ApplicationFrames.touchContext(heap, entry.context(), Operation.class).complete(caller.sim(), entry);
    }

    /** How a CQ is read. */
    public record Reading(int batch, boolean blocking, Optional<Duration> timeout) {
        static final Reading PLAIN = new Reading(Step.of(StepKind.POLL).get(Keys.BATCH), false, Optional.empty());
    }
}
