package epsim.models;

/** A provider's state in one run. One that offers the libfabric calls also implements {@code Fabric}. */
public interface Model {
    /** A remote process that the scenario lists under {@code peers}. Called once for each, before any step. */
    default Peer peer(String name) {
        throw new UnsupportedOperationException("this provider has no peers");
    }

    /**
     * Performs one of the provider's {@link Provider#steps}, after {@link epsim.core.Sim#call}.
     *
     * @return 0 or more, or a negative error number
     */
    default int perform(String step, StepContext context) {
        throw new UnsupportedOperationException("this provider has no step " + step);
    }

    /**
     * Answers {@code if-error} and {@code until-error} for an object of kind {@code endpoint} that one of the provider's
     * own steps has defined. It must read only tracked state.
     */
    default boolean hadError(Object endpoint) {
        return false;
    }

    /** Runs after the scenario's teardown: what the process does on exit. */
    default void finish() {}
}
