package epsim.upstream.internal.confirm;

import epsim.reports.internal.result.Status;

/** How the library compares with the model. */
public enum Verdict {
    /** Both fail, in the same way. */
    CONFIRMED(Status.AS_EXPECTED),
    /** The model does not fail, and the library did not in the schedules tried. */
    CLEAN(Status.AS_EXPECTED),
    /** The library fails where the model does not. */
    DIFFERS(Status.UNEXPECTED),
    /** The model fails, and the library was not seen to fail in that way. */
    NOT_REPRODUCED(Status.INCONCLUSIVE);

    private final Status status;

    Verdict(Status status) {
        this.status = status;
    }

    public Status status() {
        return status;
    }
}
