package epsim.models.fabric;

import java.time.Duration;
import java.util.Optional;

/** {@code fid_cntr}. */
public interface Counter extends Fid {
    /** {@code fi_cntr_read}. */
    long read();

    /** {@code fi_cntr_readerr}. */
    long readErrors();

    /** {@code fi_cntr_wait}. Returns 0, {@code -FI_ETIMEDOUT}, or {@code -FI_EAVAIL} if the error count changes. */
    int await(long threshold, Optional<Duration> timeout);

    /** {@code fi_cntr_attr}. */
    record Attributes(boolean waitObject) {}

    /** The flags of a counter's binding. */
    enum Event {
        SEND,
        RECEIVE,
        READ,
        WRITE,
        REMOTE_READ,
        REMOTE_WRITE
    }
}
