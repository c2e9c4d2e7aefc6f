package epsim.scenarios.internal.interpreter;

import epsim.core.Cell;
import epsim.models.Peer;
import epsim.models.fabric.FabricPeer;

/**
 * A peer, and its fate, which a real application would learn by a timeout.
 *
 * @param life even while it is alive, and different after each death or restart
 */
record Remote(String name, int index, Peer process, Cell life) {
    void die() {
        life.set(life.get() | 1);
        process.die();
    }

    void restart() {
        life.set((life.get() | 1) + 1);
        process.restart();
    }

    boolean isDead() {
        return (life.get() & 1) != 0;
    }

    FabricPeer fabricPeer() {
        return (FabricPeer) process;
    }
}
