package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Awaited;
import epsim.core.Cell;
import epsim.core.Loop;
import epsim.core.Sim;
import epsim.models.fabric.Completion;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Peek;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.ByteCheck;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.ExclusiveUse;
import epsim.scenarios.internal.interpreter.contract.Rule;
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

    /** A counter has shown that it is over, but its entry has not been read. */
    private static final long COUNTED = 3;

    /** A peek has set a message aside. */
    private static final long CLAIMED = 4;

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

    /** The flags of its latest call, if it is a peek. They change only together with {@link #state}. */
    private @Nullable Peek peek;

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
        if (context != 0) {
            sim.heap().attach(context, operation);
        }
        operation.begin(buffer);
        if (group != null) {
            operation.memory.add(group);
            group.operations.add(operation);
            endpoint.bound.cqs().forEach(cq -> cq.discarded.watch(operation, group));
        }
        return operation;
    }

    private void begin(@Nullable Buffer buffer) {
        endpoint.operations.add(this);
        if (buffer != null) {
            memory.add(buffer);
            buffer.operations.add(this);
        }
        CounterHandle counter = endpoint.bound.counters().of(verb);
        if (counter != null) {
            counter.posted(this);
        }
    }

    public void peeksWith(Peek flags) {
        peek = flags;
    }

    /** Turns a peek that has claimed a message into the operation that takes it. */
    void claim(Caller caller, Peek flags, @Nullable Buffer buffer) {
        if (state.get() != CLAIMED) {
            throw ApplicationFrames.misuse(caller.sim(), Rule.M1, "the message of " + name + " was taken already");
        }
        state.set(POSTED);
        peek = flags;
        begin(buffer);
    }

    public OptionalLong tag() {
        return tag;
    }

    /** An inject is over when its call returns. */
    public void injected() {
        state.set(SUCCEEDED);
    }

    void counted() {
        if (state.get() == POSTED) {
            memory.forEach(block -> block.handoff.release());
        }
        // Another thread may have read its entry during the release.
        if (state.get() == POSTED) {
            state.set(COUNTED);
        }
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
        String what = switch (verb) {
            case SEND, SEND_VECTOR -> "a send ";
            case RECEIVE, MULTI_RECEIVE -> "a receive ";
            case READ -> "a read ";
            case WRITE -> "a write ";
            case PEEK -> "a peek or claim ";
        };
        if (state.get() == CANCELLED) {
            return what + "that was cancelled";
        }
        if (verb == Verb.PEEK) {
            return what + "that has no completion";
        }
        if (verb.receives()) {
            return what + endpoint.arrivals.whyMissing(tag);
        }
        return what + (peer == null ? endpoint.connection.fateOfPeer() : peer.fate());
    }

    /** Closing an endpoint drops its operations without completions. */
    boolean isOutstanding() {
        long now = state.get();
        return (now == POSTED || now == CANCELLED || now == COUNTED) && !endpoint.isClosed();
    }

    boolean holdsBuffer() {
        return state.get() != COUNTED && isOutstanding();
    }

    int result() {
        return (int) Math.min(state.get(), 0);
    }

    void complete(Sim sim, Completion entry) {
        Optional<ByteCheck.Breach> breach = bytes == null ? Optional.empty() : bytes.breachAt(entry);
        // After an earlier entry or the endpoint's close, the buffer may have been given to another operation.
        if (breach.isPresent() && holdsBuffer()) {
            throw breach.get().report(sim, name);
        }
        int result = entry.error().map(Errno::result).orElse(0);
        boolean foundNothing = peek != null && result == Errno.ENOMSG.result();
        if (result < 0 && !foundNothing && !(result == Errno.ECANCELED.result() && state.get() == CANCELLED)) {
            endpoint.tellError(result);
        }
        if (verb.receives()
                && result != Errno.ECANCELED.result()
                && !foundNothing
                && peek != Peek.LOOK
                && peek != Peek.CLAIM) {
            endpoint.arrivals.received(tag);
        }
        if (!entry.more()) {
            memory.forEach(block -> block.handoff.release());
            state.set(result < 0 ? result : peek == Peek.CLAIM ? CLAIMED : SUCCEEDED);
        }
    }

    /** The post itself failed. */
    public void refuse(int result) {
        state.set(result);
        endpoint.tellError(result);
        CounterHandle counter = endpoint.bound.counters().of(verb);
        if (counter != null) {
            counter.refused();
        }
    }

    /** A buffer that a message is filling refuses it. Once a peer has died that may last, so the application gives up. */
    int cancel(Caller caller, List<ScenarioPeer> peers) {
        List<ExclusiveUse> uses = endpoint.usesOf(verb);
        caller.sim().waitsFor(() -> List.of(Awaited.fromLibrary("room to cancel an operation")));
        Loop loop = caller.sim().pollingLoop();
        while (true) {
            ApplicationFrames.lap(loop);
            if (!isOutstanding()) {
                return 0;
            }
            if (holdsBuffer()) {
                state.set(CANCELLED);
            }
            caller.sim().call(() -> "fi_cancel(" + endpoint.seenBy(caller) + ", " + name + ")");
            endpoint.enterData(caller, "fi_cancel", uses);
            int result = Fi.cancel(endpoint.endpoint, context);
            endpoint.leaveData(caller, uses);
            if (result != Errno.EAGAIN.result()) {
                return caller.noted("fi_cancel", result);
            }
            if (peers.stream().anyMatch(ScenarioPeer::hasEverDied)) {
                if (state.get() == CANCELLED) {
                    state.set(POSTED);
                }
                return caller.noted("fi_cancel", result);
            }
            endpoint.progress(caller);
        }
    }
}
