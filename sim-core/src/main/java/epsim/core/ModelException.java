package epsim.core;

/** A model, or epsim itself, threw an exception. That is a fault in the simulator and never a finding. */
public final class ModelException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** {@code run} says which run it was: "seed 4711". */
    public ModelException(String run, Throwable cause) {
        super("the model threw " + cause + " (" + run + ")", cause);
    }
}
