package epsim.scenarios.internal.interpreter.actions;

import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Sim;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.api.BufferContents;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.ByteCheck;
import epsim.scenarios.internal.interpreter.contract.ExclusiveUse;
import epsim.scenarios.internal.interpreter.objects.AvHandle;
import epsim.scenarios.internal.interpreter.objects.Buffer;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle;
import epsim.scenarios.internal.interpreter.objects.Operation;
import epsim.scenarios.internal.interpreter.objects.ScenarioPeer;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import epsim.scenarios.internal.language.Values;
import epsim.scenarios.internal.language.Verb;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Posts one operation: it makes the call, and on {@code -FI_EAGAIN} polls and tries again. */
final class Posting {
    private static final int AGAIN = Errno.EAGAIN.result();

    /**
     * A refused post can leave a part of itself with the device, and so keep the queue full for as long as the device lags.
     * No real device lags for ever. The pause is just too long to race, so the device catches up. If the parts fail
     * because the peer has restarted, the application gives up instead.
     */
    private static final int TRIES_BEFORE_PAUSE = 500;

    private static final Duration PAUSE = Duration.ofMillis(101);

    final String function;
    private final TransferCall call;
    private final Verb verb;
    private final long size;
    private final boolean retries;

    /** What one performance of a step works with. */
    record Batch(
            ScenarioThread thread,
            EndpointHandle endpoint,
            @Nullable ScenarioPeer peer,
            @Nullable Buffer buffer) {}

    Posting(Step step, Set<TransmitFlag> flags) {
        call = TransferCall.of(step, flags);
        function = call.function();
        verb = Verb.of(step);
        size = step.find(Keys.SIZE).orElse(0L);
        retries =
                step.result().filter(result -> result.allowed().contains(AGAIN)).isEmpty();
    }

    /** Posts with the {@code index}th part of {@code buffer}, or with memory of its own, and has the bytes checked. */
    int post(Batch batch, Operation operation, @Nullable Buffer buffer, int index) {
        Sim sim = batch.thread().sim();
        // What a scenario does not name lasts as long as the process, as a static pool of an application would.
        long data = buffer == null
                ? sim.heap().global(Math.max(size, 1), operation.name + ".buffer")
                : buffer.address + (verb.fillsBuffer() ? index * size : 0);
        BufferContents contents = buffer == null || verb.fillsBuffer() ? new BufferContents(sim) : buffer.whileSending;
        sim.heap().attach(data, contents);
        operation.checkAtCompletion(new ByteCheck(verb, size, contents));
        return post(batch, operation, data);
    }

    /** Memory of its own is freed on return, so a provider that keeps a pointer to it is found out. */
    int inject(Batch batch, Operation operation) {
        Heap heap = batch.thread().sim().heap();
        Buffer buffer = batch.buffer();
        long data = buffer == null
                ? ApplicationFrames.malloc(heap, Math.max(size, 1), operation.name + ".buffer")
                : buffer.address;
        int result = post(batch, operation, data);
        if (result >= 0) {
            operation.injected();
        }
        if (buffer == null) {
            ApplicationFrames.free(heap, data);
        }
        return result;
    }

    private int post(Batch batch, Operation operation, long data) {
        int result = attempt(batch, operation, data);
        if (result == AGAIN && retries) {
            result = retry(batch, operation, data);
        }
        if (result < 0) {
            operation.refuse(result);
        }
        return batch.thread().noted(function, result);
    }

    /** Polls and tries again, until an application would give up: when the peer or the connection is gone. */
    private int retry(Batch batch, Operation operation, long data) {
        ScenarioThread thread = batch.thread();
        EndpointHandle endpoint = batch.endpoint();
        ScenarioPeer peer = batch.peer();
        thread.noted(function, AGAIN);
        thread.sim().waitsFor(() -> List.of(operation.room()));
        Loop loop = thread.sim().pollingLoop();
        for (int tries = 1; ; tries++) {
            ApplicationFrames.lap(loop);
            if (tries == TRIES_BEFORE_PAUSE) {
                thread.sim().sleep(PAUSE);
            }
            endpoint.progress(thread);
            endpoint.connection.lookForItsEnd(thread);
            int result = attempt(batch, operation, data);
            if (result != AGAIN
                    || (peer != null && (tries < TRIES_BEFORE_PAUSE ? peer.isDead() : peer.hasEverDied()))
                    || endpoint.connection.isLost(thread.run().peers())) {
                return result;
            }
        }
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
        int result = call.call()
                .applyAsInt(endpoint.endpoint, new Transfer(data, size, address, operation.tag(), operation.context));
        endpoint.leaveData(thread, uses);
        return result;
    }
}
