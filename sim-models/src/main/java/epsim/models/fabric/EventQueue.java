package epsim.models.fabric;

import java.util.function.Consumer;

/** {@code fid_eq}. */
public interface EventQueue extends Fid {
    /** Returns 1, {@code -FI_EAGAIN} or {@code -FI_EAVAIL}. */
    int read(Consumer<Event> sink);

    /** The same on a queue that may also have connection requests, which go to {@code requests}. */
    default int read(Consumer<Event> sink, Consumer<PassiveEndpoint.Request> requests) {
        return read(sink);
    }

    /** Returns 1 or {@code -FI_EAGAIN}. */
    int readError(Consumer<Event> sink);

    /** Something that happened to a connection. */
    sealed interface Event {
        Endpoint endpoint();
    }

    /** {@code FI_CONNECTED}. */
    record Connected(Endpoint endpoint) implements Event {}

    /** {@code FI_SHUTDOWN}. */
    record Shutdown(Endpoint endpoint) implements Event {}

    /** An error entry. */
    record Failed(Endpoint endpoint, Errno error) implements Event {}
}
