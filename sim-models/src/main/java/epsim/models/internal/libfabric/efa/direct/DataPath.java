package epsim.models.internal.libfabric.efa.direct;

import epsim.models.internal.libfabric.efa.EfaSettings;
import epsim.models.internal.libfabric.efa.device.WorkCompletion;

/** Who keeps an endpoint's two work queues: rdma-core, or from 2.3.0 the provider itself. Each {@code qp} is an {@code efa_qp}. */
sealed interface DataPath permits VerbsQueues, RingQueues {
    /** What {@link #take} gives if the queue is full. */
    long FULL = -1;

    /** The QP has just been created. Returns 0 or an error. */
    default int initialize(long qp) {
        return 0;
    }

    /** The QP has started. */
    default void enable(long qp) {}

    /** The device has destroyed the QP, which is about to be freed. */
    void finish(long qp);

    /** Takes a place in a queue for {@code wrId}, and returns the id that the device will hand back. */
    long take(Side side, long wrId);

    /** One of the two queues. */
    enum Side {
        SEND,
        RECEIVE;

        static Side of(WorkCompletion entry) {
            return entry instanceof WorkCompletion.Sent ? SEND : RECEIVE;
        }

        int length(EfaSettings settings) {
            return this == SEND ? settings.transmitQueue() : settings.receiveQueue();
        }
    }
}
