package epsim.models.fabric;

/** What a send or an RMA write may ask for beyond the transfer itself. */
public enum TransmitFlag {
    /** An {@code fi_inject} call: the buffer is the caller's again on return, the context is NULL, and no success is reported. */
    INJECT,
    /** {@code FI_REMOTE_CQ_DATA}. A write that has it gives its target an entry with no context. */
    REMOTE_DATA,
    /** {@code FI_DELIVERY_COMPLETE}: it completes only when the peer has taken the data. */
    DELIVERY_COMPLETE
}
