package epsim.models;

/** The arguments of an {@link OwnStep}, and the scenario's named objects as the running thread sees them. */
public interface StepContext extends Arguments {
    /** The object that a {@link Parameter.Uses} parameter names. It waits until another thread has made it. */
    <T> T object(String parameter, Class<T> type);

    /** The full name for what a {@link Parameter.Defines} parameter names, such as {@code sender[0].ep}. */
    String fullName(String parameter);

    void define(String parameter, Object object);

    /** Whether every copy of the thread that a parameter of kind {@code thread} names has ended. A tracked read. */
    boolean hasEnded(String parameter);
}
