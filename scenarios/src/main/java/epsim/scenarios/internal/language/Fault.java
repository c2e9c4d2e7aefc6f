package epsim.scenarios.internal.language;

/** Something that goes wrong. Under {@code faults} it may happen; as a step it surely does. */
public sealed interface Fault extends Step {
    /** {@code peer-dies}. */
    record PeerDies(Name peer) implements Fault {}

    /** {@code peer-restarts}. */
    record PeerRestarts(Name peer) implements Fault {}

    /**
     * A fault point of the engine or of the provider, such as {@code allocation-fails}.
     *
     * @param times how often it may strike; 1 for a step
     */
    record Point(String name, int times) implements Fault {}
}
