package epsim.explore.internal.generate.ucp;

import java.util.List;

/**
 * What all threads of a generated application must reckon with.
 *
 * @param shared whether several threads use the worker
 * @param careless whether endpoints may lack error handling although a peer may die. Nothing promises that their
 *     requests complete, so such an application waits for none
 * @param hasActiveMessages whether the release has those calls
 */
record Circumstances(
        List<String> peers,
        boolean peersMayDie,
        boolean memoryMayRunOut,
        boolean shared,
        boolean careless,
        boolean hasActiveMessages) {
    /** Whether a message that a peer is told to send surely reaches its handler. */
    boolean messagesArrive() {
        return !peersMayDie && !memoryMayRunOut;
    }
}
