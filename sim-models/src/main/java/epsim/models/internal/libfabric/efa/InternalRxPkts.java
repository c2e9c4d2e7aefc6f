package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.Segment;
import epsim.models.internal.libfabric.util.FidList;

/** Keeps the device supplied with buffers. An endpoint has none until one of its CQs is first read. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
final class InternalRxPkts {
    /** {@code FI_EFA_INTERNAL_RX_REFILL_THRESHOLD}. */
    private static final int THRESHOLD = 8;

    private InternalRxPkts() {}

    /** What a CQ or a counter does when one of its endpoints has been enabled since it was last read. */
    static void postInitial(FidList endpoints) {
        endpoints.forEach(EfaRdmEp.class, ep -> {
            if (!ep.efa.has(EfaFix.BUFFERS_ONLY_IF_ENABLED) || ep.isEnabled()) {
                postInternalRxPkts(ep);
            }
        });
    }

    @Upstream("efa_rdm_ep_post_internal_rx_pkts")
    static void postInternalRxPkts(EfaRdmEp ep) {
        int all = ep.efa.settings.receiveQueue();
        if (ep.get(EfaRdmEp.RX_PKTS_POSTED) == 0 && ep.get(EfaRdmEp.RX_PKTS_TO_POST) == 0) {
            ep.set(EfaRdmEp.RX_PKTS_TO_POST, all);
        }
        if (ep.get(EfaRdmEp.RX_PKTS_TO_POST) >= Math.min(THRESHOLD, all)) {
            bulkPostInternalRxPkts(ep);
        }
    }

    @Upstream("efa_rdm_ep_bulk_post_internal_rx_pkts")
    private static void bulkPostInternalRxPkts(EfaRdmEp ep) {
        long count = ep.get(EfaRdmEp.RX_PKTS_TO_POST);
        for (long posted = 0; posted < count; posted++) {
            Pke pke = Pke.alloc(ep, Pke.AllocType.EFA_RX_POOL);
            if (pke == null) {
                throw ep.efa.abort("it cannot post its receive buffers");
            }
            recvv(ep, pke);
        }
        ep.add(EfaRdmEp.RX_PKTS_POSTED, count);
        ep.set(EfaRdmEp.RX_PKTS_TO_POST, 0);
    }

    @Upstream(value = "efa_rdm_pke_recvv", file = "prov/efa/src/rdm/efa_rdm_pke.c")
    private static void recvv(EfaRdmEp ep, Pke pke) {
        BaseEp.qp(ep).postReceive(pke.address(), Segment.NONE);
    }
}
