package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Awaited;
import epsim.core.Cell;
import epsim.core.Loop;
import epsim.core.Sim;
import epsim.models.fabric.Completion;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.ByteCheck;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.ExclusiveUse;
import epsim.scenarios.internal.language.Verb;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One posted operation, as the application tracks it. */
public final class Operation {
    private static final long POSTED = 0;
    private static final long CANCELLED = 1;
    private static final long SUCCEEDED = 2;

    public final String name;
    final Verb verb;
    final EndpointHandle endpoint;
    public final long context;
    /** The named memory that a thread may free once it sees this done. */
    private final List<NamedMemory> memory = new ArrayList<>(2);
    /** One of the constants, or the negative error that it ended with. */
    private final Cell state;

    private @Nullable ByteCheck bytes;

    /** These two only explain a hang. */
    private @Nullable ScenarioPeer peer;

    private OptionalLong tag = OptionalLong.empty();

    private Operation(Sim sim, String name, Verb verb, EndpointHandle endpoint, long context) {
        this.name = name;
        this.verb = verb;
        this.endpoint = endpoint;
        this.context = context;

        state = sim.cell(POSTED);
    }

    /** A new operation, which its context, its endpoint and the named memory that it uses all know of. */
    public static Operation track(
            Sim sim,
            String name,
            Verb verb,
            EndpointHandle endpoint,
            long context,
            @Nullable NamedOperations group,
            @Nullable Buffer buffer) {
        Operation operation = new Operation(sim, name, verb, endpoint, context);
        sim.heap().attach(context, operation);
        endpoint.operations.add(operation);
        if (group != null) {
            operation.memory.add(group);
            group.operations.add(operation);
            endpoint.bound.cqs().forEach(cq -> cq.discarded.watch(operation, group));
        }
        if (buffer != null) {
            operation.memory.add(buffer);
            buffer.operations.add(operation);
        }
        return operation;
    }

    /** Notes the peer that its step names, and its tag. */
    public void address(@Nullable ScenarioPeer named, OptionalLong itsTag) {
        peer = named;
        tag = itsTag;
    }

    public void checkAtCompletion(ByteCheck check) {
        bytes = check;
    }

    /** Each different reason for which some of these are not done. */
    static List<Awaited> outstandingOf(List<Operation> operations) {
        return operations.stream()
                .filter(Operation::isOutstanding)
                .map(operation -> Awaited.fromLibrary(operation.describe()))
                .distinct()
                .toList();
    }

    /** What it waits for while its post gets {@code -FI_EAGAIN}. */
    public Awaited room() {
        return Awaited.fromLibrary("room to post " + (verb.receives() ? "a receive" : describe()));
    }

    private String describe() {
        String what = verb.receives() ? "a receive " : verb == Verb.READ ? "a read " : "a send ";
        if (state.get() == CANCELLED) {
            return what + "that was cancelled";
        }
        if (verb.receives()) {
            return what + endpoint.arrivals.whyMissing(tag);
        }
        return what + (peer == null ? endpoint.connection.fateOfPeer() : peer.fate());
    }

    /** Closing an endpoint drops its operations without completions. */
    boolean isOutstanding() {
        long now = state.get();
        return (now == POSTED || now == CANCELLED) && !endpoint.isClosed();
    }

    int result() {
        return (int) Math.min(state.get(), 0);
    }

    void complete(Sim sim, Completion entry) {
        Optional<ByteCheck.Breach> breach = bytes == null ? Optional.empty() : bytes.breachAt(entry);
        // After an earlier entry or the endpoint's close, the buffer may have been given to another operation.
        if (breach.isPresent() && isOutstanding()) {
            throw breach.get().report(sim, name);
        }
        int result = entry.error().map(Errno::result).orElse(0);
        if (result < 0 && !(result == Errno.ECANCELED.result() && state.get() == CANCELLED)) {
            endpoint.tellError(result);
        }
        if (verb.receives() && result != Errno.ECANCELED.result()) {
            endpoint.arrivals.received(tag);
        }
        if (!entry.more()) {
            memory.forEach(block -> block.handoff.release());
            state.set(result < 0 ? result : SUCCEEDED);
        }
    }

    /** The post itself failed. */
    public void refuse(int result) {
        state.set(result);
        endpoint.tellError(result);
    }

    int cancel(Caller caller) {
        List<ExclusiveUse> uses = endpoint.usesOf(verb);
        caller.sim().waitsFor(() -> List.of(Awaited.fromLibrary("room to cancel an operation")));
        Loop loop = caller.sim().pollingLoop();
        while (true) {
            ApplicationFrames.lap(loop);
            if (!isOutstanding()) {
                return 0;
            }
            state.set(CANCELLED);
            caller.sim().call(() -> "fi_cancel(" + endpoint.seenBy(caller) + ", " + name + ")");
            endpoint.enterData(caller, "fi_cancel", uses);
            int result = Fi.cancel(endpoint.endpoint, context);
            endpoint.leaveData(caller, uses);
            if (result != Errno.EAGAIN.result()) {
                return caller.noted("fi_cancel", result);
            }
            endpoint.progress(caller);
        }
    }
}
