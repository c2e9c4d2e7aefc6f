package epsim.models.internal.libfabric.tcp.socket;

import epsim.models.internal.libfabric.api.PeerProtocol.Envelope;
import java.util.Optional;
import java.util.OptionalLong;

/** What a read from a socket yields. */
public sealed interface Segment {
    /** The peer accepts a connection request. */
    record Accepted() implements Segment {}

    /** The peer turns a connection request down. */
    record Rejected() implements Segment {}

    /**
     * The start of a message, or of the response to an RMA read. {@link Payload}s of {@code length} bytes follow.
     *
     * @param envelope the first bytes of the payload, if the endpoint belongs to a provider that is layered on tcp
     */
    record Header(boolean readResponse, long length, OptionalLong tag, Optional<Envelope> envelope) implements Segment {
        static Header of(Envelope envelope) {
            return new Header(false, envelope.wireLength(), OptionalLong.empty(), Optional.of(envelope));
        }
    }

    /** Some of a message's bytes. */
    record Payload(long length) implements Segment {}

    /** The connection is over. Every later read yields this too. */
    record End() implements Segment {}
}
