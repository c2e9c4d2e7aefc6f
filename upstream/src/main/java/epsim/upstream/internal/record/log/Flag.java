package epsim.upstream.internal.record.log;

/** The details of an entry, in the order of the bits of {@code enum flag} in layout.h. */
public enum Flag {
    TAGGED,
    VECTORED,
    INJECT,
    DATA,
    DELIVERY_COMPLETE,
    MULTI_RECEIVE,
    PEEK,
    CLAIM,
    DISCARD,
    /** An operation that has no completion, or a loop whose thread waited for operations that were left out. */
    SILENT,
    /** The post had got {@code -FI_EAGAIN} before. */
    RETRIED,
    BLOCKING,
    /** The completion's format has a length. */
    SIZED,
    WAIT_OBJECT,
    /** A region that peers may use, a counter of their accesses, or the completion of one. */
    REMOTE,
    TRANSMITS,
    RECEIVES,
    RMA,
    CONNECTS,
    DATAGRAMS,
    DIRECTED,
    AUTO_PROGRESS,
    CONTROL_UNIFIED,
    UNMANAGED,
    SOURCES
}
