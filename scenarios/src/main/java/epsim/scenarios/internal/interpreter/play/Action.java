package epsim.scenarios.internal.interpreter.play;

/** A step with its names resolved. It holds no state, so all runs share it. */
@FunctionalInterface
public interface Action {
    void perform(ScenarioThread thread);

    /** A step that has a result. */
    @FunctionalInterface
    interface WithResult {
        /** The step needs an object that was not made. */
        int SKIPPED = Integer.MIN_VALUE;

        /** Returns 0 or more, a negative error number, or {@link #SKIPPED}. */
        int perform(ScenarioThread thread);
    }
}
