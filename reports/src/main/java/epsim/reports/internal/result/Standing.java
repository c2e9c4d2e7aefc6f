package epsim.reports.internal.result;

/** Whether a cause is new, or else why it is tolerated. */
public enum Standing {
    /** Nobody asked to tell known from new. */
    NOT_JUDGED,
    NEW,
    /** It goes when a catalogued fix is on. */
    KNOWN_BUG,
    /** An entry of the scenario's {@code allow} describes it. */
    ALLOWED,
    IN_BASELINE,
    /** An entry of the scenario's {@code expect} describes it. */
    EXPECTED,
    /** The deadline or a signal came before the trial that would have said whether it is tolerated. */
    UNDECIDED;

    public boolean isKnown() {
        return this != NOT_JUDGED && this != NEW && this != UNDECIDED;
    }
}
