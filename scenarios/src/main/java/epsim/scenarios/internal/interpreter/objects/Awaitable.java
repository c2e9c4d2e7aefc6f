package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Awaited;
import java.util.List;

/** Operations that can be waited for: those of one name, or all of an endpoint. */
public interface Awaitable {
    EndpointHandle endpoint();

    boolean isDone();

    /** What is not done, and why. */
    List<Awaited> outstanding();

    /** Forgets what is done, so that a long loop of posts and waits does not look at it again and again. */
    default void settle() {}

    /** The first error as a negative number, or 0. */
    int result();
}
