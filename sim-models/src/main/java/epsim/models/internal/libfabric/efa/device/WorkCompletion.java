package epsim.models.internal.libfabric.efa.device;

/** An entry of a device's completion queue. {@code request} is the work request's id: the address of a packet. */
public sealed interface WorkCompletion {
    QueuePair queuePair();

    long request();

    /** The same entry as rdma-core decodes it when it takes it for one of {@code other}. */
    WorkCompletion mistakenFor(QueuePair other);

    default boolean failed() {
        return this instanceof Sent sent && sent.status() != Status.SUCCESS;
    }

    /** The end of a send. */
    record Sent(QueuePair queuePair, long request, Status status) implements WorkCompletion {
        @Override
        public WorkCompletion mistakenFor(QueuePair other) {
            return new Sent(other, 0, status);
        }
    }

    /** A packet that has filled a posted buffer. */
    record Received(QueuePair queuePair, long request, RemoteAddress source, Message message)
            implements WorkCompletion {
        @Override
        public WorkCompletion mistakenFor(QueuePair other) {
            Long posted = other.takePostedBuffer();
            return posted == null ? new Received(other, 0, source, message) : new Unfilled(other, posted, source);
        }
    }

    /** A destroyed queue pair's receive, taken for a buffer of its successor into which nothing has been written. */
    record Unfilled(QueuePair queuePair, long request, RemoteAddress source) implements WorkCompletion {
        @Override
        public WorkCompletion mistakenFor(QueuePair other) {
            return new Unfilled(other, 0, source);
        }
    }

    /** How a send ended. The device has four codes for a lost peer, and here it always says that the peer is unresponsive. */
    enum Status {
        SUCCESS,
        RECEIVER_NOT_READY,
        PEER_GONE
    }
}
