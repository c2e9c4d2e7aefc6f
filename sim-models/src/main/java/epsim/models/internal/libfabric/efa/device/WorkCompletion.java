package epsim.models.internal.libfabric.efa.device;

/** An entry of a device's completion queue. {@code request} is the work request's id, such as the address of a packet. */
public sealed interface WorkCompletion {
    QueuePair queuePair();

    long request();

    default Status status() {
        return Status.SUCCESS;
    }

    /** The same entry as rdma-core decodes it when it takes it for one of {@code other}. */
    WorkCompletion mistakenFor(QueuePair other);

    default boolean failed() {
        return status() != Status.SUCCESS;
    }

    /** The end of a request of the send queue. */
    record Sent(QueuePair queuePair, long request, Opcode opcode, Status status) implements WorkCompletion {
        @Override
        public WorkCompletion mistakenFor(QueuePair other) {
            return new Sent(other, 0, opcode, status);
        }
    }

    /** A packet that has filled a posted buffer, or that the buffer could not take. */
    record Received(QueuePair queuePair, long request, RemoteAddress source, Message message, Status status)
            implements WorkCompletion {
        @Override
        public WorkCompletion mistakenFor(QueuePair other) {
            long posted = other.takePostedBuffer();
            return posted == 0 ? new Received(other, 0, source, message, status) : new Unfilled(other, posted, source);
        }
    }

    /**
     * {@code IBV_WC_RECV_RDMA_WITH_IMM}: a peer has written with immediate data.
     *
     * @param request the posted buffer that this used up, or NULL if it is unsolicited
     */
    record Written(QueuePair queuePair, long request, RemoteAddress source, long length, boolean unsolicited)
            implements WorkCompletion {
        @Override
        public WorkCompletion mistakenFor(QueuePair other) {
            return new Written(other, unsolicited ? 0 : other.takePostedBuffer(), source, length, unsolicited);
        }
    }

    /** A destroyed queue pair's receive, taken for a buffer of its successor into which nothing has been written. */
    record Unfilled(QueuePair queuePair, long request, RemoteAddress source) implements WorkCompletion {
        @Override
        public WorkCompletion mistakenFor(QueuePair other) {
            return new Unfilled(other, 0, source);
        }
    }

    /** {@code IBV_WC_SEND} and its like. */
    enum Opcode {
        SEND,
        RDMA_READ,
        RDMA_WRITE
    }

    /** How a request ended. The device has four codes for a lost peer, and here it always says that the peer is unresponsive. */
    enum Status {
        SUCCESS,
        RECEIVER_NOT_READY,
        PEER_GONE,
        /** The local memory is no longer registered. */
        INVALID_LKEY,
        /** The message is longer than the posted buffer. */
        BAD_LENGTH,
        /** The peer's memory is no longer registered. */
        BAD_REMOTE_ADDRESS
    }
}
