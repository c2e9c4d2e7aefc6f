package epsim.scenarios.internal.interpreter;

import epsim.core.Cell;
import epsim.models.Peer;
import epsim.models.fabric.FabricPeer;

/** A peer, and whether it is {@code dead}, which a real application would learn by a timeout. */
record Remote(String name, int index, Peer process, Cell dead) {
    void die() {
        dead.set(1);
        process.die();
    }

    void restart() {
        dead.set(0);
        process.restart();
    }

    boolean isDead() {
        return dead.get() != 0;
    }

    FabricPeer fabricPeer() {
        return (FabricPeer) process;
    }
}
