package epsim.models.internal.ucx.uct;

/** The values of {@code ucs_status_t} that the model returns. */
final class StatusCodes {
    static final int OK = 0;
    static final int INVALID_PARAM = -5;
    static final int NO_PROGRESS = -10;
    static final int NO_ELEM = -12;
    static final int CANCELED = -16;
    static final int ALREADY_EXISTS = -18;
    static final int TIMED_OUT = -20;
    static final int EXCEEDS_LIMIT = -21;

    private StatusCodes() {}
}
