package epsim.models.internal.ucx.ucp.transport;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Lists;
import epsim.core.Struct;
import java.util.function.LongConsumer;

/** Completions that wait for an acknowledgement: tcp's {@code put_comp_q} and rc's {@code txqp.outstanding}. */
final class CompletionWaiters {
    private static final Struct WAITER = Struct.named("put_comp");
    private static final Field WAIT_SN = WAITER.fieldAt("wait_sn", Lists.NODE_SIZE, 8);
    private static final Field COMP = WAITER.field("comp");
    static final long SIZE = WAITER.size();

    private final Heap heap;
    private final LinkedQueue queue;
    private final UctIface.Callbacks callbacks;
    private final LongConsumer release;

    /** @param release gives a waiter's memory back to its pool */
    CompletionWaiters(Heap heap, LinkedQueue queue, UctIface.Callbacks callbacks, LongConsumer release) {
        this.heap = heap;
        this.queue = queue;
        this.callbacks = callbacks;
        this.release = release;
    }

    void add(long waiter, long sequenceNumber, long completion) {
        heap.write(waiter, WAIT_SN, sequenceNumber);
        heap.write(waiter, COMP, completion);
        queue.push(waiter);
    }

    void completeUpTo(long sequenceNumber, UcsStatus status) {
        while (!queue.isEmpty() && heap.read(queue.first(), WAIT_SN) <= sequenceNumber) {
            long waiter = queue.pull();
            callbacks.invokeCompletion(heap.read(waiter, COMP), status);
            release.accept(waiter);
        }
    }

    void completeAll(UcsStatus status) {
        completeUpTo(Long.MAX_VALUE, status);
    }

    /** Forgets the waiters without completing them. */
    void dropAll() {
        queue.purge(release);
    }
}
