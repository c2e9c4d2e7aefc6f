package epsim.explore.internal.sweep;

/** What one Java thread does with its share of numbered pieces of work. */
public interface Worker {
    /** Does one piece. Returns false if no later piece is needed. */
    boolean perform(long index);

    /** Changes while a piece is alive. Another thread reads it. */
    long heartbeat();

    /** What an error calls a piece: "seed 4711". */
    String describe(long index);
}
