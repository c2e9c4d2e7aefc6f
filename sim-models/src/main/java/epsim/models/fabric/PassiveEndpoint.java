package epsim.models.fabric;

/** {@code fid_pep}. */
public interface PassiveEndpoint extends Fid {
    /** {@code fi_pep_bind}. */
    int bind(EventQueue queue);

    int listen();

    int reject(Request request);

    /** An {@code FI_CONNREQ} event. The application answers it with {@link #reject}, or opens an endpoint for it. */
    interface Request {
        PassiveEndpoint listener();

        FabricPeer peer();
    }
}
