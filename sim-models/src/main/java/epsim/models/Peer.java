package epsim.models;

/** A remote process. It receives by itself. Its methods never block, so device events may call them. */
public interface Peer {
    /** The process is killed. A dead peer stays dead. */
    void die();

    /** The process is killed if it is alive, and comes back at the same address with none of its state. */
    void restart();
}
