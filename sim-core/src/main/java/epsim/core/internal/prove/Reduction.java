package epsim.core.internal.prove;

/** Which runs an exhaustive search may leave out. Each reaches the same findings. */
public enum Reduction {
    /** None: every order of every step. It is the yardstick for the others. */
    NONE,
    /** One run for each class of orders that differ only in independent steps. */
    ORDERS,
    /** As {@link #ORDERS}, and a run stops at a state that another has been in. */
    ORDERS_AND_STATES,
    /**
     * The same, but only once the orders far outnumber the states. A run that stops early has every actor tried at every step
     * before it, which costs a small search more than it saves.
     */
    ORDERS_THEN_STATES
}
