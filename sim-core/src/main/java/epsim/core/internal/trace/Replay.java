package epsim.core.internal.trace;

/** The result of following a saved schedule. */
public sealed interface Replay {
    /** Every choice was on offer, and the run used them all. */
    record Followed(Trace trace) implements Replay {}

    /**
     * The program has changed. {@code trace} ends where it stopped following.
     *
     * @param choice the first choice that could not be followed, counting from 1
     * @param expected what the schedule says there
     * @param found what was on offer
     */
    record Diverged(int choice, String expected, String found, Trace trace) implements Replay {}
}
