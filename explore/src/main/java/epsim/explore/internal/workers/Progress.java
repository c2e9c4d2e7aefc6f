package epsim.explore.internal.workers;

/** Told about ten times a second how far long work has come. */
public interface Progress {
    Progress NONE = new Progress() {};

    /** {@code total} may be far more than the time allows. */
    default void update(String what, long done, long total) {}

    /** The work has ended. */
    default void clear() {}
}
