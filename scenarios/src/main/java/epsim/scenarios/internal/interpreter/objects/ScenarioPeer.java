package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Cell;
import epsim.models.Peer;
import epsim.models.fabric.FabricPeer;

/**
 * A peer, and its fate, which a real application would learn by a timeout.
 *
 * @param life even while it is alive, and different after each death or restart
 */
public record ScenarioPeer(String name, int index, Peer process, Cell life) {
    public void die() {
        life.set(life.get() | 1);
        process.die();
    }

    public void restart() {
        life.set((life.get() | 1) + 1);
        process.restart();
    }

    public boolean isDead() {
        return (life.get() & 1) != 0;
    }

    public boolean hasEverDied() {
        return life.get() != 0;
    }

    /** Its part in a hang, as words that follow "a send". */
    String fate() {
        return hasEverDied() ? "whose peer has died" : "whose peer is alive";
    }

    public FabricPeer fabricPeer() {
        return (FabricPeer) process;
    }
}
