package epsim.models.internal.libfabric.tcp.socket;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.api.CoreProvider.LocalAddress;
import epsim.models.internal.libfabric.api.PeerProtocol;
import org.jspecify.annotations.Nullable;

/** Where peers reach an endpoint of the application. It outlives the endpoint, as an address does. */
public final class Port implements Pollable, LocalAddress {
    /** The fault point at which {@code listen} fails. */
    public static final String LISTEN_FAILS = "listen-fails";

    /** A transfer that the {@code process}th life of a peer holds back until it has a connection. */
    record Unsent(TcpPeer peer, long process, Segment.Header header) {}

    private final SocketSettings settings;
    private final String name;
    private final @Nullable PeerProtocol protocol;
    private final Cell listening;
    private final Channel<Socket> backlog;
    private final Channel<Unsent> unsent;

    /** A port that does not listen yet. {@code protocol} is null if the endpoint is tcp's own. */
    public Port(SocketSettings settings, String name, @Nullable PeerProtocol protocol) {
        this.settings = settings;
        this.name = name;
        this.protocol = protocol;
        listening = settings.sim().cell(0);
        backlog = settings.sim().channel();
        unsent = settings.sim().channel();
    }

    /** A socket that has yet to connect. */
    public Socket openSocket() {
        return new Socket(settings, this);
    }

    /** The port of the MSG endpoint that will take a connection from {@code peer} to this listener. */
    Port forConnectionOf(TcpPeer peer) {
        return new Port(settings, name + "'s connection from " + peer.name(), null);
    }

    /** Returns 0 or a negative error. */
    public int listen() {
        if (settings.sim().faultPoint(LISTEN_FAILS, "listen")) {
            return Errno.EADDRINUSE.result();
        }
        listening.set(1);
        for (Unsent message : unsent.snapshot()) {
            message.peer().reach(this);
        }
        return 0;
    }

    /** A connection whose request has arrived, or null. */
    public @Nullable Socket accept() {
        return backlog.poll();
    }

    public void stopListening() {
        listening.set(0);
        for (Socket socket = accept(); socket != null; socket = accept()) {
            socket.close();
        }
    }

    @Override
    public boolean isReadable() {
        return !backlog.isEmpty();
    }

    @Override
    public boolean isWritable() {
        return false;
    }

    String name() {
        return name;
    }

    public @Nullable PeerProtocol protocol() {
        return protocol;
    }

    boolean isListening() {
        return listening.get() != 0;
    }

    Channel<Unsent> unsent() {
        return unsent;
    }

    void offer(Socket socket) {
        if (isListening()) {
            backlog.add(socket);
        } else {
            socket.close();
        }
    }
}
