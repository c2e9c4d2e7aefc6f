package epsim.reports.internal.result;

/** How a command ended. Where several apply, the one declared first decides. */
public enum Status {
    /** A fault in epsim or in a model. */
    FAULT(70),
    BAD_INPUT(2),
    /** An unexpected finding or an unmet expectation. */
    UNEXPECTED(1),
    INCONCLUSIVE(3),
    AS_EXPECTED(0);

    private final int exitStatus;

    Status(int exitStatus) {
        this.exitStatus = exitStatus;
    }

    public int exitStatus() {
        return exitStatus;
    }

    /** The one that decides when both apply. */
    public Status and(Status other) {
        return compareTo(other) <= 0 ? this : other;
    }
}
