package epsim.upstream.internal.confirm;

/** Nothing failed, but a run was cut short, so the scenario cannot be called clean. */
public final class NoVerdictException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public NoVerdictException(String message) {
        super(message);
    }
}
