package epsim.upstream.internal.record.log;

/** What an entry is, in the order of {@code enum kind} in layout.h. */
public enum Kind {
    NOTHING,
    /** Names the provider of a domain. */
    PROVIDER,
    /** The program has ordered a call of another thread before what this thread does next. */
    AFTER,
    /** Two calls overlapped that a domain's threading level forbids to. */
    OVERLAP,
    UNMODELLED,
    OPEN_DOMAIN,
    OPEN_CQ,
    OPEN_COUNTER,
    OPEN_AV,
    OPEN_EQ,
    OPEN_ENDPOINT,
    OPEN_LISTENER,
    OPEN_REGION,
    BIND,
    ENABLE,
    CLOSE,
    INSERT,
    REMOVE,
    MIN_FREE,
    CONNECT,
    LISTEN,
    ACCEPT,
    REJECT,
    SHUTDOWN,
    SEND,
    RECEIVE,
    WRITE,
    READ,
    CANCEL,
    SIGNAL,
    /** All the reads of one queue or counter in one loop. */
    POLL,
    COMPLETION,
    COUNTED,
    REQUESTED,
    CONNECTED,
    DISCONNECTED;

    public boolean opens() {
        return compareTo(OPEN_DOMAIN) >= 0 && compareTo(OPEN_REGION) <= 0;
    }

    public boolean posts() {
        return compareTo(SEND) >= 0 && compareTo(READ) <= 0;
    }

    /** Whether it is something that a read returned. */
    public boolean isFound() {
        return compareTo(COMPLETION) >= 0;
    }
}
