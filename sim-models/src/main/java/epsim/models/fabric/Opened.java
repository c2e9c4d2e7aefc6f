package epsim.models.fabric;

/** The result of a call that makes an object. */
public sealed interface Opened<T> {
    /** The call returned 0. */
    record Ok<T>(T object) implements Opened<T> {}

    /** The call failed and made nothing. */
    record Failed<T>(Errno error) implements Opened<T> {}

    static <T> Opened<T> ok(T object) {
        return new Ok<>(object);
    }

    static <T> Opened<T> failed(Errno error) {
        return new Failed<>(error);
    }
}
