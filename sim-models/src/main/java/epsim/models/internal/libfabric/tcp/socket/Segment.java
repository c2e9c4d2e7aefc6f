package epsim.models.internal.libfabric.tcp.socket;

import epsim.core.Heap;
import epsim.models.fabric.RemoteAccess;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.api.PeerProtocol.Envelope;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** What a read from a socket yields. */
public sealed interface Segment {
    /** The peer accepts a connection request. */
    record Accepted() implements Segment {}

    /** The peer turns a connection request down. */
    record Rejected() implements Segment {}

    /** What a header announces. */
    enum Op {
        MESSAGE,
        TAGGED_MESSAGE,
        READ_RESPONSE,
        ACK,
        WRITE,
        READ_REQUEST
    }

    /**
     * The start of a transfer. {@link Payload}s of {@code length} bytes follow.
     *
     * @param rmaIov for a write or a read request, the address to which its {@link RemoteAccess} is attached
     * @param envelope the first bytes of the payload, if the endpoint belongs to a provider that is layered on tcp
     */
    record Header(
            Op op, long length, OptionalLong tag, Set<TransmitFlag> flags, long rmaIov, Optional<Envelope> envelope)
            implements Segment {
        static Header of(Op op, long length) {
            return new Header(op, length, OptionalLong.empty(), Set.of(), 0, Optional.empty());
        }

        static Header of(Envelope envelope) {
            return new Header(
                    Op.MESSAGE, envelope.wireLength(), OptionalLong.empty(), Set.of(), 0, Optional.of(envelope));
        }

        static Header message(long length, OptionalLong tag, Set<TransmitFlag> flags) {
            return new Header(
                    tag.isPresent() ? Op.TAGGED_MESSAGE : Op.MESSAGE, length, tag, flags, 0, Optional.empty());
        }

        /** A write or a read request. */
        static Header access(Heap heap, Op op, RemoteAccess memory, Set<TransmitFlag> flags) {
            long rmaIov = heap.global(Long.BYTES, "ofi_rma_iov");
            heap.attach(rmaIov, memory);
            return new Header(
                    op, op == Op.WRITE ? memory.length() : 0, OptionalLong.empty(), flags, rmaIov, Optional.empty());
        }
    }

    /** Some of a message's bytes. */
    record Payload(long length) implements Segment {}

    /** The connection is over. Every later read yields this too. */
    record End() implements Segment {}
}
