package epsim.scenarios.internal.interpreter.actions;

import static java.util.Objects.requireNonNullElse;

import epsim.core.Heap;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Peek;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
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
import epsim.scenarios.internal.language.Verb;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The steps that post operations: sends, receives, writes, reads and peeks. */
public final class PostAction implements Action.WithResult {
    private final long size;
    private final int count;
    private final OptionalLong tag;
    private final Verb verb;
    private final String function;
    private final Optional<Peek> peek;
    private final Posting posting;

    /** For an inject, the plain call that an application makes instead if the provider takes no inject of this size. */
    private final @Nullable Posting tooLongToInject;

    private final Reference endpoints;
    private final OptionalInt peerIndex;
    private final @Nullable Reference buffers;
    private final @Nullable Definition name;
    private final boolean freedConcurrently;

    public PostAction(Scope scope, Step step) {
        size = step.find(Keys.SIZE).orElse(0L);
        count = step.find(Keys.COUNT).orElse(1);
        tag = Steps.tagOf(step);
        freedConcurrently = scope.traits().freesConcurrently;
        verb = Verb.of(step);
        peek = verb == Verb.PEEK ? Optional.of(TransferCall.peekOf(step)) : Optional.empty();
        posting = new Posting(step, Steps.flagsOf(step));
        tooLongToInject = step.has(Keys.INJECT) ? new Posting(step, Steps.flagsOf(step.without(Keys.INJECT))) : null;
        function = posting.function;
        endpoints = scope.reference(step.get(Keys.ENDPOINT));
        peerIndex = Steps.peerOf(step).stream().mapToInt(scope::peer).findFirst();
        buffers = scope.reference(step.find(Keys.BUFFER));
        name = step.find(Keys.OPERATION_NAME).map(scope::definition).orElse(null);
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
        Posting.Batch batch = new Posting.Batch(thread, endpoint, peer, buffer);
        for (int index = 0; index < count && result >= 0; index++) {
            result = post(batch, group, index);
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

    private int post(Posting.Batch batch, @Nullable NamedOperations group, int index) {
        ScenarioThread thread = batch.thread();
        Heap heap = thread.sim().heap();
        Endpoint endpoint = batch.endpoint().endpoint;
        boolean injects = tooLongToInject != null
                && size <= (verb == Verb.WRITE ? endpoint.injectWriteSize() : endpoint.injectSize());
        // Either way, the buffer of a step that asks for an inject is free on return.
        Buffer held = tooLongToInject == null ? batch.buffer() : null;
        String label;
        long context;
        if (group == null) {
            label = thread.qualify(function.substring("fi_".length()) + thread.countOperation());
            context = injects ? 0 : heap.global(ApplicationFrames.CONTEXT_BYTES, label);
        } else {
            label = group.identity.fullName() + (count == 1 ? "" : "[" + index + "]");
            context = ApplicationFrames.malloc(heap, ApplicationFrames.CONTEXT_BYTES, label);
        }
        Operation operation = Operation.track(thread.sim(), label, verb, batch.endpoint(), context, group, held);
        operation.address(batch.peer(), tag);
        peek.ifPresent(operation::peeksWith);
        return injects
                ? posting.inject(batch, operation)
                : requireNonNullElse(tooLongToInject, posting).post(batch, operation, held, index);
    }

    private RuntimeException misuse(ScenarioThread thread, Rule rule, EndpointHandle endpoint, String state) {
        return ApplicationFrames.misuse(
                thread.sim(), rule, function + " uses " + endpoint.identity.fullName() + ", which " + state);
    }
}
