package epsim.models.internal.libfabric.tcp.socket;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Ref;
import epsim.core.Sim;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.PassiveEndpoint;
import epsim.models.fabric.RemoteAccess;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.api.CoreProvider.Reachable;
import epsim.models.internal.libfabric.api.PeerProtocol;
import epsim.models.internal.libfabric.api.RemotePeer;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A remote process that runs the same provider. It listens, accepts, swallows messages and writes, and answers reads. To send, it
 * uses the connection that it has to the endpoint, or dials one if the endpoint listens.
 */
public final class TcpPeer implements RemotePeer {
    private enum Stage {
        /** The local side has connected, and its request has not come. */
        AWAITING_REQUEST,
        /** The local side waits for the answer to a request that this side has lost. */
        LOST,
        DIALING,
        CONNECTED
    }

    private record Link(Socket socket, Stage stage) {}

    private final Sim sim;
    private final String name;
    private final long address;
    private final Cell alive;
    private final Cell process;
    private final Ref<Boolean> higherAddress;
    private final Channel<Link> links;

    public TcpPeer(Sim sim, String name) {
        this.sim = sim;
        this.name = name;
        address = sim.heap().global(16, name);
        sim.heap().attach(address, this);
        alive = sim.cell(1);
        process = sim.cell(1);
        higherAddress = sim.ref();
        links = sim.channel();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long address() {
        return address;
    }

    @Override
    public boolean hasHigherAddress() {
        Boolean higher = higherAddress.get();
        if (higher == null) {
            higher = sim.choose("which side has the higher address", 2) == 1;
            higherAddress.set(higher);
        }
        return higher;
    }

    @Override
    public void send(Endpoint to, long size, OptionalLong tag) {
        send(to, size, tag, Set.of());
    }

    @Override
    public void send(Endpoint to, long size, OptionalLong tag, Set<TransmitFlag> flags) {
        start(to, Segment.Header.message(size, tag, flags));
    }

    @Override
    public void write(Endpoint to, RemoteAccess memory, Set<TransmitFlag> flags) {
        start(to, Segment.Header.access(sim.heap(), Segment.Op.WRITE, memory, flags));
    }

    @Override
    public void read(Endpoint from, RemoteAccess memory) {
        start(from, Segment.Header.access(sim.heap(), Segment.Op.READ_REQUEST, memory, Set.of()));
    }

    @Override
    public void connect(PassiveEndpoint listener) {
        if (isAlive()) {
            Port port = (Port) ((Reachable) listener).localAddress();
            dial(port, port.forConnectionOf(this).openSocket());
        }
    }

    private void start(Endpoint to, Segment.Header header) {
        if (isAlive()) {
            Port port = (Port) ((Reachable) to).localAddress();
            Port.Unsent message = new Port.Unsent(this, process.get(), header);
            Socket connected = socketTo(port, Stage.CONNECTED);
            if (connected != null) {
                // Whatever waited was sent when the connection came up.
                headersOf(message, port).forEach(connected::transmit);
            } else {
                port.unsent().add(message);
                reach(port);
            }
        }
    }

    @Override
    public void die() {
        if (isAlive()) {
            alive.set(0);
            process.add(1);
            for (Link link = links.poll(); link != null; link = links.poll()) {
                link.socket().hangUp();
            }
        }
    }

    @Override
    public void restart() {
        die();
        alive.set(1);
    }

    boolean isAlive() {
        return alive.get() != 0;
    }

    /** Sends what waits for a port if there is a connection, and dials if there can be one. */
    void reach(Port port) {
        Socket connected = socketTo(port, Stage.CONNECTED);
        if (connected != null) {
            waitingFor(port).forEach(message -> headersOf(message, port).forEach(connected::transmit));
            port.unsent().removeIf(message -> message.peer().equals(this));
        } else if (port.isListening()
                && socketTo(port, Stage.DIALING) == null
                && !waitingFor(port).isEmpty()) {
            dial(port, port.openSocket());
        }
    }

    private void dial(Port listener, Socket socket) {
        socket.establish(this, process.get());
        links.add(new Link(socket, Stage.DIALING));
        sim.post(() -> name + "'s connection request reaches " + listener.name(), () -> listener.offer(socket));
    }

    private List<Port.Unsent> waitingFor(Port port) {
        return port.unsent().snapshot().stream()
                .filter(message -> message.peer().equals(this) && message.process() == process.get())
                .toList();
    }

    private List<Segment.Header> headersOf(Port.Unsent message, Port port) {
        PeerProtocol protocol = port.protocol();
        Segment.Header header = message.header();
        return protocol == null || header.rmaIov() != 0
                ? List.of(header)
                : protocol.wrap(this, header.length(), header.tag()).stream()
                        .map(Segment.Header::of)
                        .toList();
    }

    void adopt(Socket socket) {
        socket.establish(this, process.get());
        links.add(new Link(socket, Stage.AWAITING_REQUEST));
    }

    /** Whether this life of the process has the other end of the socket open. */
    boolean holds(Socket socket) {
        for (Link link : links.snapshot()) {
            if (link.socket().equals(socket)) {
                return true;
            }
        }
        return false;
    }

    void onRequest(Socket socket) {
        Socket dialing = socketTo(socket.port(), Stage.DIALING);
        if (socketTo(socket.port(), Stage.CONNECTED) != null || (dialing != null && hasHigherAddress())) {
            socket.answer(new Segment.Rejected());
            forget(socket);
            return;
        }
        if (dialing != null) {
            forget(dialing);
            dialing.hangUp();
        }
        socket.answer(new Segment.Accepted());
        onAcceptance(socket);
    }

    void onAcceptance(Socket socket) {
        forget(socket);
        links.add(new Link(socket, Stage.CONNECTED));
        reach(socket.port());
    }

    void onReadRequest(Socket socket, long length) {
        socket.transmit(Segment.Header.of(Segment.Op.READ_RESPONSE, length));
    }

    void loseRequest(Socket socket) {
        forget(socket);
        links.add(new Link(socket, Stage.LOST));
    }

    /**
     * A peer that still has something to send dials again, as its application's retry would. While the local side waits for a
     * lost request, it would reject every retry as it did this one, so those are left out.
     */
    void onClose(Socket socket) {
        if (holds(socket)) {
            forget(socket);
            if (socketTo(socket.port(), Stage.LOST) == null) {
                reach(socket.port());
            }
        }
    }

    private void forget(Socket socket) {
        links.removeIf(link -> link.socket().equals(socket));
    }

    private @Nullable Socket socketTo(Port port, Stage stage) {
        for (Link link : links.snapshot()) {
            if (link.stage() == stage && link.socket().port().equals(port)) {
                return link.socket();
            }
        }
        return null;
    }
}
