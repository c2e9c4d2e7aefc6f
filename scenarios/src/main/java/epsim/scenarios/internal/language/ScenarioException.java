package epsim.scenarios.internal.language;

/** A scenario is not valid. The message says where, and how to mend it. */
public final class ScenarioException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final Position position;
    private final String problem;

    public ScenarioException(Position position, String problem) {
        super(position + ": " + problem);
        this.position = position;
        this.problem = problem;
    }

    public Position position() {
        return position;
    }

    /** The message without its position. */
    public String problem() {
        return problem;
    }
}
