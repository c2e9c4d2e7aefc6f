package epsim.scenarios.internal.interpreter.objects;

/** Operations that can be waited for: those of one name, or all of an endpoint. */
public interface Awaitable {
    EndpointHandle endpoint();

    boolean isDone();

    /** Forgets what is done, so that a long loop of posts and waits does not look at it again and again. */
    default void settle() {}

    /** The first error as a negative number, or 0. */
    int result();
}
