package epsim.models.internal.libfabric.shm;

import epsim.models.internal.libfabric.util.UtilSrx;

/** An endpoint's transfers, in one of upstream's two architectures. */
interface Transport extends UtilSrx.PeerOps {
    /** Posts a send, a write or a read. Returns 0 or {@code -FI_EAGAIN}. */
    int transmit(Request request, Handshake.Route route);

    void progress();

    /** The part of the endpoint's close that gives receive entries back before the receive context closes. */
    void freeEntries();
}
