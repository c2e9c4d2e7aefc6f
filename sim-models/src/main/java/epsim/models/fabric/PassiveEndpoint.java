package epsim.models.fabric;

/** {@code fid_pep}. */
public interface PassiveEndpoint extends Fid {
    /** {@code fi_pep_bind}. */
    int bind(EventQueue queue);

    int listen();

    int reject(Request request);

    /** An {@code FI_CONNREQ} event. It is answered once: with {@link #reject}, or with an endpoint that is opened for it. */
    interface Request {
        PassiveEndpoint listener();

        FabricPeer peer();
    }
}
