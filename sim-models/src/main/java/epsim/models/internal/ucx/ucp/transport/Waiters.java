package epsim.models.internal.ucx.ucp.transport;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Lists;
import epsim.core.Struct;
import java.util.function.LongConsumer;

/** Completions that wait for an acknowledgement: tcp's {@code put_comp_q} and rc's {@code txqp.outstanding}. */
final class Waiters {
    private static final Struct WAITER = Struct.named("put_comp");
    private static final Field SEQUENCE_NUMBER = WAITER.fieldAt("wait_sn", Lists.NODE_SIZE, 8);
    private static final Field COMPLETION = WAITER.field("comp");
    static final long SIZE = WAITER.size();

    private final Heap heap;
    private final LinkedQueue queue;
    private final Iface.Callbacks callbacks;
    private final LongConsumer release;

    /** @param release gives a waiter's memory back to its pool */
    Waiters(Heap heap, LinkedQueue queue, Iface.Callbacks callbacks, LongConsumer release) {
        this.heap = heap;
        this.queue = queue;
        this.callbacks = callbacks;
        this.release = release;
    }

    void add(long waiter, long sequenceNumber, long completion) {
        heap.write(waiter, SEQUENCE_NUMBER, sequenceNumber);
        heap.write(waiter, COMPLETION, completion);
        queue.push(waiter);
    }

    void completeUpTo(long sequenceNumber, Status status) {
        while (!queue.isEmpty() && heap.read(queue.first(), SEQUENCE_NUMBER) <= sequenceNumber) {
            long waiter = queue.pull();
            callbacks.invokeCompletion(heap.read(waiter, COMPLETION), status);
            release.accept(waiter);
        }
    }

    void completeAll(Status status) {
        completeUpTo(Long.MAX_VALUE, status);
    }

    /** Forgets the waiters without completing them. */
    void dropAll() {
        queue.purge(release);
    }
}
