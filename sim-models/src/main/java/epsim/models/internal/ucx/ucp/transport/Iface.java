package epsim.models.internal.ucx.ucp.transport;

/** {@code uct_iface_t}: one transport on one device. */
public interface Iface {
    /** {@code uct_ep_create}. Returns the address to which a {@link Lane} is attached, or a status pointer. */
    long connect(RemoteProcess peer, String name);

    void progress();

    Status flush();

    void close();

    /** The function pointers through which a transport calls up into UCP. */
    interface Callbacks {
        /** {@code uct_pending_req_t.func}. */
        Status sendPending(long request);

        void invokeCompletion(long completion, Status status);

        /** The interface's error handler. Returns {@link Status#OK} if it has dealt with the error. */
        Status handleError(Lane lane, Status status);
    }
}
