package epsim.explore.internal.workers;

/** Told about ten times a second how far long work has come. */
public interface Progress {
    Progress NONE = new Progress() {
        @Override
        public void update(String what, long done, long total) {}

        @Override
        public void clear() {}
    };

    /** {@code total} may be far more than the time allows. */
    void update(String what, long done, long total);

    /** The work has ended. */
    void clear();
}
