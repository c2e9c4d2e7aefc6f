package epsim.scenarios.internal.interpreter;

import epsim.core.Heap;
import epsim.core.Loop;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.api.Fi;
import epsim.scenarios.internal.interpreter.EndpointHandle.Style;
import epsim.scenarios.internal.language.Call;
import epsim.scenarios.internal.language.Result;
import epsim.scenarios.internal.language.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** The steps that post operations: {@code send}, {@code receive}, {@code multi-receive} and {@code read}. */
final class Posting implements Action.WithResult {
    private static final int AGAIN = Errno.EAGAIN.result();

    private final Call.Post step;
    private final Call.Verb verb;
    private final String function;
    private final Reference endpoints;
    private final OptionalInt peerIndex;
    private final @Nullable Reference buffers;
    private final @Nullable Definition name;
    private final boolean retries;

    /** What one performance of the step works with. */
    private record Batch(
            Actor actor,
            EndpointHandle endpoint,
            @Nullable Remote peer,
            @Nullable Buffer buffer,
            @Nullable NamedOperations group) {}

    Posting(Scope scope, Call.Post step, Optional<Result> expected) {
        this.step = step;
        verb = step.verb();
        function = functionOf(step);
        endpoints = scope.reference(step.endpoint());
        peerIndex = step.peer().stream().mapToInt(scope::peer).findFirst();
        buffers = scope.reference(step.buffer());
        name = step.name().map(scope::definition).orElse(null);
        retries = expected.filter(result -> result.allowed().contains(AGAIN)).isEmpty();
    }

    @Override
    public int perform(Actor actor) {
        EndpointHandle endpoint = endpoints.await(actor, EndpointHandle.class);
        Buffer buffer = buffers == null ? null : buffers.await(actor, Buffer.class);
        Remote peer = peerIndex.isPresent() ? actor.run.peers[peerIndex.getAsInt()] : null;
        if (endpoint == null || endpoint.isBroken() || (buffers != null && buffer == null)) {
            return giveUp(actor, SKIPPED);
        }
        int result = prepare(actor, endpoint, peer);
        if (result < 0) {
            return giveUp(actor, result);
        }
        if (buffer != null) {
            buffer.requireAvailable(actor, function, verb);
        }
        NamedOperations group = name == null ? null : new NamedOperations(name.begin(actor), endpoint);
        Batch batch = new Batch(actor, endpoint, peer, buffer, group);
        for (int index = 0; index < step.count() && result >= 0; index++) {
            result = post(batch, index);
        }
        if (name != null && group != null) {
            actor.memory.add(group);
            name.in(actor).set(group);
        }
        return result;
    }

    private int giveUp(Actor actor, int result) {
        return name == null ? result : name.fail(actor, result);
    }

    /** Checks the rules of order, and makes the peer known to the endpoint. */
    private int prepare(Actor actor, EndpointHandle endpoint, @Nullable Remote peer) {
        endpoint.requireOpen(actor, function);
        if (endpoint.connection.hasFailed()) {
            return SKIPPED;
        }
        if (!endpoint.isEnabled()) {
            throw misuse(actor, Rule.O1, endpoint, "is not enabled");
        }
        if ((verb.receives() ? endpoint.bound.rxCq() : endpoint.bound.txCq()) == null) {
            throw misuse(actor, Rule.O1, endpoint, "has no CQ for that direction");
        }
        AvHandle av = endpoint.bound.av();
        if (av == null) {
            return prepareConnection(actor, endpoint, peer);
        }
        int result = peer == null ? 0 : av.insertIfNew(actor, peer);
        if (result < 0) {
            endpoint.tellError(result);
        }
        return result;
    }

    private int prepareConnection(Actor actor, EndpointHandle endpoint, @Nullable Remote peer) {
        Connection connection = endpoint.connection;
        if (endpoint.style == Style.CONNECTED_ON_FIRST_USE && actor.run.peers.length > 0) {
            int result = connection.ensure(actor, peer == null ? actor.run.peers[0] : peer);
            if (result < 0) {
                return result;
            }
        }
        if (!verb.receives() && !connection.wasMade()) {
            throw misuse(actor, Rule.O3, endpoint, "is not connected yet");
        }
        Remote connected = connection.peer(actor.run);
        if (peer != null && connected != null && peer.index() != connected.index()) {
            throw misuse(actor, Rule.O3, endpoint, "is connected to " + connected.name() + ", not to " + peer.name());
        }
        return 0;
    }

    private int post(Batch batch, int index) {
        Actor actor = batch.actor();
        Operation operation = newOperation(batch, index);
        Buffer buffer = batch.buffer();
        // What a scenario does not name lasts as long as the process, as a static pool of an application would.
        long data = buffer == null
                ? actor.sim.heap().global(Math.max(step.size(), 1), operation.name + ".buffer")
                : buffer.address + (verb.fillsBuffer() ? index * step.size() : 0);
        int result = attempt(batch, operation, data);
        if (result == AGAIN && retries) {
            result = retry(batch, operation, data);
        }
        if (result < 0) {
            operation.refuse(result);
        }
        return actor.noted(function, result);
    }

    /** Polls and tries again, until an application would give up: when the peer or the connection is gone. */
    private int retry(Batch batch, Operation operation, long data) {
        Actor actor = batch.actor();
        EndpointHandle endpoint = batch.endpoint();
        Remote peer = batch.peer();
        actor.noted(function, AGAIN);
        Loop loop = actor.sim.pollingLoop();
        while (true) {
            Application.lap(loop);
            endpoint.progress(actor);
            int result = attempt(batch, operation, data);
            if (result != AGAIN || (peer != null && peer.isDead()) || endpoint.connection.isLost(actor.run)) {
                return result;
            }
        }
    }

    private Operation newOperation(Batch batch, int index) {
        Actor actor = batch.actor();
        Heap heap = actor.sim.heap();
        NamedOperations group = batch.group();
        List<Memory> memory = new ArrayList<>(2);
        String label;
        long context;
        if (group == null) {
            label = actor.role.prefix() + function.substring("fi_".length()) + actor.countOperation();
            context = heap.global(Application.CONTEXT_BYTES, label);
        } else {
            label = group.identity.fullName() + (step.count() == 1 ? "" : "[" + index + "]");
            context = Application.malloc(heap, Application.CONTEXT_BYTES, label);
            memory.add(group);
        }
        Operation operation = new Operation(actor.sim, label, verb, batch.endpoint(), context, memory);
        heap.attach(context, operation);
        batch.endpoint().operations.add(operation);
        if (group != null) {
            group.operations.add(operation);
        }
        if (batch.buffer() != null) {
            memory.add(batch.buffer());
            batch.buffer().operations.add(operation);
        }
        return operation;
    }

    private int attempt(Batch batch, Operation operation, long data) {
        Actor actor = batch.actor();
        EndpointHandle endpoint = batch.endpoint();
        Remote peer = batch.peer();
        actor.sim.call(() -> function + "(" + endpoint.seenBy(actor) + ", " + Values.spellSize(step.size())
                + (peer == null ? "" : ", " + peer.name()) + ")");
        List<Turn> turns = endpoint.turnsOf(verb);
        endpoint.enterData(actor, function, turns);
        if (batch.buffer() != null) {
            batch.buffer().requireLive(actor, function);
        }
        AvHandle av = endpoint.bound.av();
        long address = av == null || peer == null ? Transfer.ANY_ADDRESS : av.addressOf(actor, function, peer);
        int result = call(endpoint.endpoint, new Transfer(data, step.size(), address, step.tag(), operation.context));
        endpoint.leaveData(actor, turns);
        return result;
    }

    private int call(Endpoint endpoint, Transfer transfer) {
        boolean tagged = step.tag().isPresent();
        return switch (verb) {
            case SEND -> tagged ? Fi.tsend(endpoint, transfer) : Fi.send(endpoint, transfer);
            case SEND_VECTOR -> tagged ? Fi.tsendv(endpoint, transfer) : Fi.sendv(endpoint, transfer);
            case RECEIVE -> tagged ? Fi.trecv(endpoint, transfer) : Fi.recv(endpoint, transfer);
            case MULTI_RECEIVE -> Fi.recvmsg(endpoint, transfer, step.minFree());
            case READ -> Fi.read(endpoint, transfer);
        };
    }

    private static String functionOf(Call.Post step) {
        String prefix = step.tag().isPresent() ? "fi_t" : "fi_";
        return switch (step.verb()) {
            case SEND -> prefix + "send";
            case SEND_VECTOR -> prefix + "sendv";
            case RECEIVE -> prefix + "recv";
            case MULTI_RECEIVE -> "fi_recvmsg";
            case READ -> "fi_read";
        };
    }

    private RuntimeException misuse(Actor actor, Rule rule, EndpointHandle endpoint, String state) {
        return Application.misuse(
                actor.sim, rule, function + " uses " + endpoint.identity.fullName() + ", which " + state);
    }
}
