package epsim.models.internal.ucx.ucp.transport;

import static java.util.Objects.requireNonNull;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Sim;
import org.jspecify.annotations.Nullable;

/** A socket or a queue pair: an ordered stream to a peer, and the acknowledgements that come back. */
final class PeerStream {
    /** The sequence number of a message that asks for no acknowledgement. */
    static final long UNACKNOWLEDGED = 0;

    private final Sim sim;
    private final UcpPeer peer;
    private final String name;
    private final boolean resetsOnDeath;
    private final Channel<Long> wire;
    private final Channel<Long> acknowledgements;
    private final Cell orphaned;
    private final Cell broken;

    /** @param resetsOnDeath a dead peer's kernel resets its sockets, whereas a queue pair learns only by sending */
    PeerStream(Sim sim, UcpPeer peer, String name, boolean resetsOnDeath) {
        this.sim = sim;
        this.peer = peer;
        this.name = name;
        this.resetsOnDeath = resetsOnDeath;
        wire = sim.channel();
        acknowledgements = sim.channel();
        orphaned = sim.cell(0);
        broken = sim.cell(0);
    }

    /** Returns false if the peer is dead. */
    boolean open() {
        boolean accepted = peer.accept(this);
        orphaned.set(accepted ? 0 : 1);
        return accepted;
    }

    void transmit(long sequenceNumber) {
        wire.add(sequenceNumber);
        sim.postSymmetric(this, () -> "a message of " + name + " reaches " + peer, this::deliver);
    }

    int messagesInFlight() {
        return wire.size();
    }

    /** The oldest acknowledged sequence number that has not been taken yet. */
    @Nullable
    Long takeAcknowledgement() {
        return acknowledgements.poll();
    }

    boolean isReadable() {
        return !acknowledgements.isEmpty() || isBroken();
    }

    boolean isBroken() {
        return broken.get() != 0;
    }

    void orphan() {
        orphaned.set(1);
        if (resetsOnDeath) {
            sim.post(() -> "the connection of " + name + " is reset", () -> broken.set(1));
        }
    }

    private void deliver() {
        long sequenceNumber = requireNonNull(wire.poll());
        if (orphaned.get() != 0) {
            broken.set(1);
        } else if (sequenceNumber != UNACKNOWLEDGED) {
            acknowledgements.add(sequenceNumber);
        }
    }
}
