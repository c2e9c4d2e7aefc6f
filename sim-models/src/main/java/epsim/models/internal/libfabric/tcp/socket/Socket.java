package epsim.models.internal.libfabric.tcp.socket;

import static java.util.Objects.requireNonNull;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Ref;
import epsim.core.Sim;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Fabric;
import epsim.models.fabric.RemoteAccess;
import epsim.models.internal.libfabric.api.CoreProvider.PeerLink;
import epsim.models.internal.libfabric.api.PeerProtocol.Envelope;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The local end of a TCP connection. The peer reacts to a write at once, and what it sends back arrives later, in
 * order, as device events.
 */
public final class Socket implements Pollable, PeerLink {
    /** The fault point at which the peer's end vanishes without a word after it has got a connection request. */
    public static final String REQUEST_LOST = "request-lost";

    /** xnet's five idle seconds, and two probes of two. */
    private static final Duration KEEPALIVE_GIVES_UP = Duration.ofSeconds(9);

    private static final Segment END = new Segment.End();

    /** Linux's first send buffer. It takes a message up to this size whole, and so outlives a sender that is killed. */
    private static final long PEER_SEND_BUFFER = 16384;

    private enum Phase {
        UNCONNECTED,
        OPEN,
        /** A write was cut short, and no other goes through until the peer has read. */
        FULL,
        REFUSED,
        /** The peer's end is gone, and this host knows. */
        RESET,
        SHUT_DOWN
    }

    /**
     * Segments that arrive together.
     *
     * @param continuation whether it is the rest of a long message, which a peer that is killed never writes
     */
    private record Packet(List<Segment> segments, boolean continuation) {}

    private final SocketSettings settings;
    private final Sim sim;
    private final Port port;
    private final Ref<Phase> phase;
    private final Ref<TcpPeer> peer;
    private final Cell process;
    private final Channel<Packet> wire;
    private final Channel<Segment> arrived;

    Socket(SocketSettings settings, Port port) {
        this.settings = settings;
        this.port = port;
        sim = settings.sim();
        phase = sim.ref();
        phase.set(Phase.UNCONNECTED);
        peer = sim.ref();
        process = sim.cell(0);
        wire = sim.channel();
        arrived = sim.channel();
    }

    @Override
    public TcpPeer peer() {
        return requireNonNull(peer.get());
    }

    @Override
    public long process() {
        return process.get();
    }

    /** Starts to connect. The socket is writable once {@link #connectResult} is known. */
    public void connect(TcpPeer to) {
        peer.set(to);
        sim.post(() -> port.name() + "'s SYN reaches " + to.name(), () -> {
            if (phase.get() == Phase.UNCONNECTED) {
                if (to.isAlive()) {
                    to.adopt(this);
                } else {
                    phase.set(Phase.REFUSED);
                }
            }
        });
    }

    /** {@code SO_ERROR}, as 0 or a negative error. */
    public int connectResult() {
        return phase.get() == Phase.REFUSED ? Errno.ECONNREFUSED.result() : 0;
    }

    /** Sends a connection request. Like the other small writes, it returns 0 or a negative error. */
    public int sendRequest() {
        return tell(() -> peer().onRequest(this));
    }

    /** As {@link #sendRequest}, where {@link #REQUEST_LOST} may strike. Only {@code keepalive} then ends the wait for an answer. */
    public int sendLosableRequest(boolean keepalive) {
        return tell(() -> {
            if (!sim.faultPoint(REQUEST_LOST, "connect")) {
                peer().onRequest(this);
                return;
            }
            peer().loseRequest(this);
            if (keepalive) {
                sim.after(KEEPALIVE_GIVES_UP, () -> port.name() + "'s keepalive gives up", () -> {
                    if (!isOver()) {
                        phase.set(Phase.RESET);
                    }
                });
            }
        });
    }

    /** Accepts the peer's connection request. A peer that has gone had nothing unread, so this first write still succeeds. */
    public int sendAcceptance() {
        int result = tell(() -> peer().onAcceptance(this));
        return phase.get() == Phase.RESET ? 0 : result;
    }

    public int sendReadRequest(long length) {
        return phase.get() == Phase.FULL ? Errno.EAGAIN.result() : tell(() -> peer().onReadRequest(this, length));
    }

    /** The last byte of a transfer that asks for an acknowledgement has been written. */
    public void awaitAck() {
        if (peer().holds(this)) {
            transmit(Segment.Header.of(Segment.Op.ACK, 0));
        }
    }

    /** Writes what is left of a message, and returns how much went, or a negative error. */
    public long write(long left, boolean startOfMessage) {
        sim.preempt();
        Phase now = phase.get();
        if (now != Phase.OPEN) {
            return now == Phase.FULL ? Errno.EAGAIN.result() : Errno.ENOTCONN.result();
        }
        if (!startOfMessage
                || (left <= settings.socketBuffer() && !sim.faultPoint(Fabric.RECEIVER_NOT_READY, "send"))) {
            return left;
        }
        phase.set(Phase.FULL);
        sim.post(() -> peer().name() + " drains " + port.name() + "'s socket", () -> {
            if (phase.get() == Phase.FULL && peer().holds(this)) {
                phase.set(Phase.OPEN);
            }
        });
        return Math.min(left - 1, settings.socketBuffer());
    }

    @Override
    public void answerLater(String work, Envelope answer) {
        transmitLater(work, List.of(Segment.Header.of(answer)));
    }

    @Override
    public void writeLater(String work, RemoteAccess memory, Envelope answer) {
        transmitLater(
                work,
                List.of(
                        Segment.Header.access(sim.heap(), Segment.Op.WRITE, memory, Set.of()),
                        Segment.Header.of(answer)));
    }

    private void transmitLater(String work, List<Segment.Header> headers) {
        sim.post(() -> peer().name() + " " + work, () -> {
            if (peer().holds(this)) {
                headers.forEach(this::transmit);
            }
        });
    }

    /** The next segment, or null for {@code EAGAIN}. */
    public @Nullable Segment read() {
        Segment segment = arrived.poll();
        return segment == null && isOver() ? END : segment;
    }

    /** {@code ofi_bsock_readable}: whether the last read has fetched more than it returned. */
    public boolean hasPrefetched() {
        return !arrived.isEmpty();
    }

    /** {@code shutdown} or {@code close}. What has arrived can still be read. */
    @Override
    public void close() {
        phase.set(Phase.SHUT_DOWN);
        TcpPeer remote = peer.get();
        if (remote != null) {
            remote.onClose(this);
        }
    }

    @Override
    public boolean isReadable() {
        return !arrived.isEmpty() || isOver();
    }

    @Override
    public boolean isWritable() {
        return phase.get() == Phase.OPEN || isOver();
    }

    private boolean isOver() {
        Phase now = phase.get();
        return now == Phase.REFUSED || now == Phase.RESET || now == Phase.SHUT_DOWN;
    }

    private int tell(Runnable reaction) {
        sim.preempt();
        if (isOver()) {
            return Errno.ENOTCONN.result();
        }
        if (peer().holds(this)) {
            reaction.run();
        }
        return 0;
    }

    public Port port() {
        return port;
    }

    void establish(TcpPeer with, long itsProcess) {
        peer.set(with);
        process.set(itsProcess);
        phase.set(Phase.OPEN);
    }

    void answer(Segment answer) {
        transmit(List.of(answer), false);
    }

    void transmit(Segment.Header header) {
        long first = Math.min(header.length(), settings.segmentSize());
        transmit(first == 0 ? List.of(header) : List.of(header, new Segment.Payload(first)), false);
        if (first < header.length()) {
            transmit(List.of(new Segment.Payload(header.length() - first)), header.length() > PEER_SEND_BUFFER);
        }
    }

    /** The peer's end closes. Whole messages that it has written still arrive. */
    void hangUp() {
        boolean cut = false;
        for (int left = wire.size(); left > 0; left--) {
            Packet packet = requireNonNull(wire.poll());
            cut |= packet.continuation();
            if (!cut) {
                wire.add(packet);
            }
        }
        transmit(List.of(END), false);
    }

    private void transmit(List<Segment> segments, boolean continuation) {
        wire.add(new Packet(segments, continuation));
        sim.postSymmetric(this, () -> "a packet from " + peer().name() + " reaches " + port.name(), this::deliver);
    }

    private void deliver() {
        Packet packet = wire.poll();
        if (packet == null || isOver()) {
            return;
        }
        for (Segment segment : packet.segments()) {
            if (segment instanceof Segment.End) {
                phase.set(Phase.RESET);
            } else {
                arrived.add(segment);
            }
        }
    }
}
