package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;

/** Keeps the device supplied with buffers. An endpoint has none until one of its CQs is first read. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
final class ReceiveBuffers {
    /** {@code FI_EFA_INTERNAL_RX_REFILL_THRESHOLD}. */
    private static final int THRESHOLD = 8;

    private ReceiveBuffers() {}

    @Upstream("efa_rdm_ep_post_internal_rx_pkts")
    static void refill(EfaEndpoint ep) {
        int all = ep.efa.settings.receiveQueue();
        if (ep.get(EfaEndpoint.RX_POSTED) == 0 && ep.get(EfaEndpoint.RX_TO_POST) == 0) {
            ep.set(EfaEndpoint.RX_TO_POST, all);
        }
        if (ep.get(EfaEndpoint.RX_TO_POST) >= Math.min(THRESHOLD, all)) {
            postAll(ep);
        }
    }

    @Upstream("efa_rdm_ep_bulk_post_internal_rx_pkts")
    private static void postAll(EfaEndpoint ep) {
        long count = ep.get(EfaEndpoint.RX_TO_POST);
        for (long posted = 0; posted < count; posted++) {
            Packet packet = Packet.alloc(ep, Packet.Source.RECEIVE);
            if (packet == null) {
                throw ep.efa.abort("it cannot post its receive buffers");
            }
            post(ep, packet);
        }
        ep.add(EfaEndpoint.RX_POSTED, count);
        ep.set(EfaEndpoint.RX_TO_POST, 0);
    }

    @Upstream(value = "efa_rdm_pke_recvv", file = "prov/efa/src/rdm/efa_rdm_pke.c")
    private static void post(EfaEndpoint ep, Packet packet) {
        QueuePairs.of(ep).postReceive(packet.address());
    }
}
