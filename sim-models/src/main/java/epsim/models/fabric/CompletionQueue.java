package epsim.models.fabric;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** {@code fid_cq}. Entries are handed to {@code sink}, which stands for the caller's array and only stores them. */
public interface CompletionQueue extends Fid {
    /** Returns the number of entries, {@code -FI_EAGAIN} or {@code -FI_EAVAIL}. */
    int read(int count, Consumer<Completion> sink);

    /** Returns 1 or {@code -FI_EAGAIN}. */
    int readError(Consumer<Completion> sink);

    /** {@code fi_cq_sread}; without a timeout it waits for ever. */
    default int blockingRead(int count, Optional<Duration> timeout, Consumer<Completion> sink) {
        return Errno.ENOSYS.result();
    }

    default int signal() {
        return Errno.ENOSYS.result();
    }

    /**
     * For the monitor of the API's contract, which calls it before the queue is in use. From then on the thread that
     * writes an error entry first passes its context to {@code watcher}. Without this, rule C8 is not watched.
     */
    default void watchErrors(LongConsumer watcher) {}

    /** {@code fi_cq_attr}. */
    record Attributes(boolean waitObject) {}
}
