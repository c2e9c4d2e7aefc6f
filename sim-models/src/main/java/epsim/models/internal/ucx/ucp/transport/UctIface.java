package epsim.models.internal.ucx.ucp.transport;

/** {@code uct_iface_t}: one transport on one device. */
public interface UctIface {
    /** {@code uct_ep_create}. Returns the address to which a {@link Lane} is attached, or a status pointer. */
    long epCreate(UcpPeer peer, String name);

    void progress();

    UcsStatus flush();

    void close();

    /** The function pointers through which a transport calls up into UCP. */
    interface Callbacks {
        /** {@code uct_pending_req_t.func}. */
        UcsStatus sendPending(long request);

        void invokeCompletion(long completion, UcsStatus status);

        /** The handler of the active message that answers a get or a put. */
        void handleReply(Lane lane, long id);

        /** The interface's error handler. Returns {@link UcsStatus#OK} if it has dealt with the error. */
        UcsStatus handleError(Lane lane, UcsStatus status);
    }
}
