package epsim.models.internal.ucx.ucp.transport;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Sim;
import epsim.models.Peer;

/** A peer. It takes and acknowledges whatever reaches it. */
public final class UcpPeer implements Peer {
    private final String name;
    private final Cell alive;

    /** It only explains a hang, so it is not tracked. */
    private boolean hasEverDied;

    private final Channel<PeerStream> connections;

    public UcpPeer(Sim sim, String name) {
        this.name = name;
        alive = sim.cell(1);
        connections = sim.channel();
    }

    @Override
    public void die() {
        alive.set(0);
        hasEverDied = true;
        for (PeerStream connection = connections.poll(); connection != null; connection = connections.poll()) {
            connection.orphan();
        }
    }

    @Override
    public void restart() {
        die();
        alive.set(1);
    }

    public boolean hasEverDied() {
        return hasEverDied;
    }

    public boolean isAlive() {
        return alive.get() != 0;
    }

    /** Returns false if nobody is there. */
    boolean accept(PeerStream connection) {
        boolean accepted = isAlive();
        if (accepted) {
            connections.add(connection);
        }
        return accepted;
    }

    @Override
    public String toString() {
        return name;
    }
}
