package epsim.scenarios.internal.interpreter.actions;

import epsim.core.Heap;
import epsim.core.Loop;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.api.BufferContents;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.ByteCheck;
import epsim.scenarios.internal.interpreter.contract.ExclusiveUse;
import epsim.scenarios.internal.interpreter.contract.Rule;
import epsim.scenarios.internal.interpreter.names.Definition;
import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.AvHandle;
import epsim.scenarios.internal.interpreter.objects.Buffer;
import epsim.scenarios.internal.interpreter.objects.ConnectionState;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle.Style;
import epsim.scenarios.internal.interpreter.objects.NamedOperations;
import epsim.scenarios.internal.interpreter.objects.Operation;
import epsim.scenarios.internal.interpreter.objects.ScenarioPeer;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Steps;
import epsim.scenarios.internal.language.Values;
import epsim.scenarios.internal.language.Verb;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The steps that post operations: {@code send}, {@code receive}, {@code multi-receive} and {@code read}. */
public final class PostAction implements Action.WithResult {
    private static final int AGAIN = Errno.EAGAIN.result();

    private final long size;
    private final int count;
    private final OptionalLong tag;
    private final Optional<Long> minFree;
    private final Verb verb;
    private final String function;
    private final Reference endpoints;
    private final OptionalInt peerIndex;
    private final @Nullable Reference buffers;
    private final @Nullable Definition name;
    private final boolean retries;
    private final boolean freedConcurrently;

    /** What one performance of the step works with. */
    private record Batch(
            ScenarioThread thread,
            EndpointHandle endpoint,
            @Nullable ScenarioPeer peer,
            @Nullable Buffer buffer,
            @Nullable NamedOperations group) {}

    public PostAction(Scope scope, Step step) {
        size = step.get(Keys.SIZE);
        count = step.get(Keys.COUNT);
        tag = Steps.tagOf(step);
        minFree = step.find(Keys.MIN_FREE);
        freedConcurrently = scope.traits().freesConcurrently;
        verb = Verb.of(step);
        function = functionOf(verb, tag);
        endpoints = scope.reference(step.get(Keys.ENDPOINT));
        peerIndex = Steps.peerOf(step).stream().mapToInt(scope::peer).findFirst();
        buffers = scope.reference(step.find(Keys.BUFFER));
        name = step.find(Keys.OPERATION_NAME).map(scope::definition).orElse(null);
        retries =
                step.result().filter(result -> result.allowed().contains(AGAIN)).isEmpty();
    }

    @Override
    public int perform(ScenarioThread thread) {
        EndpointHandle endpoint = endpoints.await(thread, EndpointHandle.class);
        Buffer buffer = buffers == null ? null : buffers.await(thread, Buffer.class);
        ScenarioPeer peer = peerIndex.isPresent() ? thread.run().peer(peerIndex.getAsInt()) : null;
        if (endpoint == null || endpoint.isBroken() || (buffers != null && buffer == null)) {
            return giveUp(thread, SKIPPED);
        }
        int result = prepare(thread, endpoint, peer);
        if (result < 0) {
            return giveUp(thread, result);
        }
        if (buffer != null) {
            buffer.requireAvailable(thread, function, verb);
        }
        NamedOperations group =
                name == null ? null : new NamedOperations(name.begin(thread), endpoint, freedConcurrently);
        Batch batch = new Batch(thread, endpoint, peer, buffer, group);
        for (int index = 0; index < count && result >= 0; index++) {
            result = post(batch, index);
        }
        if (name != null && group != null) {
            thread.run().objects().add(group);
            name.in(thread).set(group);
        }
        return result;
    }

    private int giveUp(ScenarioThread thread, int result) {
        return name == null ? result : name.fail(thread, result);
    }

    /** Checks the rules of order, and makes the peer known to the endpoint. */
    private int prepare(ScenarioThread thread, EndpointHandle endpoint, @Nullable ScenarioPeer peer) {
        endpoint.requireOpen(thread, function);
        if (endpoint.connection.hasFailed()) {
            return SKIPPED;
        }
        if (!endpoint.isEnabled()) {
            throw misuse(thread, Rule.O1, endpoint, "is not enabled");
        }
        if ((verb.receives() ? endpoint.bound.rxCq() : endpoint.bound.txCq()) == null) {
            throw misuse(thread, Rule.O1, endpoint, "has no CQ for that direction");
        }
        AvHandle av = endpoint.bound.av();
        if (av == null) {
            return prepareConnection(thread, endpoint, peer);
        }
        int result = peer == null ? 0 : av.insertIfNew(thread, peer);
        if (result < 0) {
            endpoint.tellError(result);
        }
        return result;
    }

    private int prepareConnection(ScenarioThread thread, EndpointHandle endpoint, @Nullable ScenarioPeer peer) {
        ConnectionState connection = endpoint.connection;
        if (endpoint.style == Style.CONNECTED_ON_FIRST_USE
                && thread.run().peers().size() > 0) {
            int result = connection.ensure(thread, peer == null ? thread.run().peer(0) : peer);
            if (result < 0) {
                return result;
            }
        }
        if (!verb.receives() && !connection.wasMade()) {
            throw misuse(thread, Rule.O3, endpoint, "is not connected yet");
        }
        ScenarioPeer connected = connection.peer(thread.run().peers());
        if (peer != null && connected != null && peer.index() != connected.index()) {
            throw misuse(thread, Rule.O3, endpoint, "is connected to " + connected.name() + ", not to " + peer.name());
        }
        return 0;
    }

    private int post(Batch batch, int index) {
        ScenarioThread thread = batch.thread();
        Operation operation = newOperation(batch, index);
        operation.address(batch.peer(), tag);
        Buffer buffer = batch.buffer();
        // What a scenario does not name lasts as long as the process, as a static pool of an application would.
        long data = buffer == null
                ? thread.sim().heap().global(Math.max(size, 1), operation.name + ".buffer")
                : buffer.address + (verb.fillsBuffer() ? index * size : 0);
        BufferContents contents =
                buffer == null || verb.fillsBuffer() ? new BufferContents(thread.sim()) : buffer.whileSending;
        thread.sim().heap().attach(data, contents);
        operation.checkAtCompletion(new ByteCheck(verb, size, contents));
        int result = attempt(batch, operation, data);
        if (result == AGAIN && retries) {
            result = retry(batch, operation, data);
        }
        if (result < 0) {
            operation.refuse(result);
        }
        return thread.noted(function, result);
    }

    /** Polls and tries again, until an application would give up: when the peer or the connection is gone. */
    private int retry(Batch batch, Operation operation, long data) {
        ScenarioThread thread = batch.thread();
        EndpointHandle endpoint = batch.endpoint();
        ScenarioPeer peer = batch.peer();
        thread.noted(function, AGAIN);
        thread.sim().waitsFor(() -> List.of(operation.room()));
        Loop loop = thread.sim().pollingLoop();
        while (true) {
            ApplicationFrames.lap(loop);
            endpoint.progress(thread);
            int result = attempt(batch, operation, data);
            if (result != AGAIN
                    || (peer != null && peer.isDead())
                    || endpoint.connection.isLost(thread.run().peers())) {
                return result;
            }
        }
    }

    private Operation newOperation(Batch batch, int index) {
        ScenarioThread thread = batch.thread();
        Heap heap = thread.sim().heap();
        NamedOperations group = batch.group();

        String label;
        long context;
        if (group == null) {
            label = thread.qualify(function.substring("fi_".length()) + thread.countOperation());
            context = heap.global(ApplicationFrames.CONTEXT_BYTES, label);
        } else {
            label = group.identity.fullName() + (count == 1 ? "" : "[" + index + "]");
            context = ApplicationFrames.malloc(heap, ApplicationFrames.CONTEXT_BYTES, label);
        }
        return Operation.track(thread.sim(), label, verb, batch.endpoint(), context, group, batch.buffer());
    }

    private int attempt(Batch batch, Operation operation, long data) {
        ScenarioThread thread = batch.thread();
        EndpointHandle endpoint = batch.endpoint();
        ScenarioPeer peer = batch.peer();
        thread.sim()
                .call(() -> function + "(" + endpoint.seenBy(thread) + ", " + Values.spellSize(size)
                        + (peer == null ? "" : ", " + peer.name()) + ")");
        List<ExclusiveUse> uses = endpoint.usesOf(verb);
        endpoint.enterData(thread, function, uses);
        if (batch.buffer() != null) {
            batch.buffer().requireLive(thread, function);
        }
        AvHandle av = endpoint.bound.av();
        long address = av == null || peer == null ? Transfer.ANY_ADDRESS : av.addressOf(thread, function, peer);
        int result = call(endpoint.endpoint, new Transfer(data, size, address, tag, operation.context));
        endpoint.leaveData(thread, uses);
        return result;
    }

    private int call(Endpoint endpoint, Transfer transfer) {
        boolean tagged = tag.isPresent();
        return switch (verb) {
            case SEND -> tagged ? Fi.tsend(endpoint, transfer) : Fi.send(endpoint, transfer);
            case SEND_VECTOR -> tagged ? Fi.tsendv(endpoint, transfer) : Fi.sendv(endpoint, transfer);
            case RECEIVE -> tagged ? Fi.trecv(endpoint, transfer) : Fi.recv(endpoint, transfer);
            case MULTI_RECEIVE -> Fi.recvmsg(endpoint, transfer, minFree.orElseThrow());
            case READ -> Fi.read(endpoint, transfer);
        };
    }

    private static String functionOf(Verb verb, OptionalLong tag) {
        String prefix = tag.isPresent() ? "fi_t" : "fi_";
        return switch (verb) {
            case SEND -> prefix + "send";
            case SEND_VECTOR -> prefix + "sendv";
            case RECEIVE -> prefix + "recv";
            case MULTI_RECEIVE -> "fi_recvmsg";
            case READ -> "fi_read";
        };
    }

    private RuntimeException misuse(ScenarioThread thread, Rule rule, EndpointHandle endpoint, String state) {
        return ApplicationFrames.misuse(
                thread.sim(), rule, function + " uses " + endpoint.identity.fullName() + ", which " + state);
    }
}
