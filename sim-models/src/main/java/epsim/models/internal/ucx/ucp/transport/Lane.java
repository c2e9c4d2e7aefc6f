package epsim.models.internal.ucx.ucp.transport;

import java.util.function.LongConsumer;

/** {@code uct_ep_t}, as UCP uses it. A request's address stands for its pending link and for its completion. */
public interface Lane {
    long address();

    /** Sends a copy of a message: the caller's buffer is free once this returns {@link UcsStatus#OK}. */
    UcsStatus amBcopy();

    /** As {@link #amBcopy}, for a request that the peer answers. The peer's reply comes with {@code id}, which is above 0. */
    UcsStatus amBcopyRequest(long id);

    /** {@code uct_ep_check}: makes the transport notice a dead peer. */
    UcsStatus check();

    /** Starts a write to the peer's memory; {@link UcsStatus#INPROGRESS} promises a completion. */
    UcsStatus putZcopy(long completion);

    UcsStatus flush(boolean cancel, long completion);

    /** Returns false for {@code UCS_ERR_BUSY}: the lane has resources, and the caller must try again. */
    boolean pendingAdd(long request);

    void pendingPurge(LongConsumer callback);

    void destroy();
}
