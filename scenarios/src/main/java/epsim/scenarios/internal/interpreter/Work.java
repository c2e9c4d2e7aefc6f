package epsim.scenarios.internal.interpreter;

/** Operations that can be waited for: those of one name, or all of an endpoint. */
interface Work {
    EndpointHandle endpoint();

    boolean isDone();

    /** The first error as a negative number, or 0. */
    int result();
}
