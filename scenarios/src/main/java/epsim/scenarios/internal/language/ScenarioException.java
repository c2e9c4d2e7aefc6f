package epsim.scenarios.internal.language;

/** A scenario is not valid. The message says where, and how to mend it. */
public final class ScenarioException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ScenarioException(Position position, String problem) {
        super(position + ": " + problem);
    }
}
