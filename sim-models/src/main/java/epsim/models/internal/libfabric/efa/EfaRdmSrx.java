package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.util.UtilRxEntry;
import epsim.models.internal.libfabric.util.UtilSrx;

/** EFA's side of the util code's receive context. An unexpected entry leads to its packet, and that to its rxe. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_srx.c")
final class EfaRdmSrx implements UtilSrx.PeerOps {
    private final Efa efa;

    private EfaRdmSrx(Efa efa) {
        this.efa = efa;
    }

    /** {@code efa_rdm_peer_srx_construct}. Returns NULL if memory is short. */
    static long construct(EfaRdmEp ep) {
        EfaDomain domain = ep.domain();
        UtilSrx srx = UtilSrx.epSrxContext(
                domain, ep.name(), EfaSettings.RX_SIZE, domain.srxLock, ep.receiveCq(), new EfaRdmSrx(ep.efa));
        if (srx == null) {
            return 0;
        }
        ep.efa.heap.attach(srx.address(), srx);
        return srx.address();
    }

    /** Gives an rxe the buffer and context of the application's receive. */
    @Upstream("efa_rdm_srx_update_rxe")
    static void updateRxe(UtilRxEntry entry, Ope rxe) {
        rxe.set(Ope.IOV_BASE, entry.get(UtilRxEntry.IOV_BASE));
        rxe.set(Ope.CQ_ENTRY_LEN, entry.get(UtilRxEntry.IOV_LEN));
        rxe.set(Ope.OP_CONTEXT, entry.get(UtilRxEntry.CONTEXT));
        rxe.set(Ope.FI_FLAGS, entry.get(UtilRxEntry.OWNER_CONTEXT) == 0 ? 0 : Ope.MULTI_RECV);
        rxe.set(Ope.PEER_RXE, entry.address());
        rxe.set(Ope.STATE, Ope.RXE_MATCHED);
    }

    @Override
    @Upstream("efa_rdm_srx_start")
    public int start(UtilRxEntry entry) {
        Pke pke = pkeOf(entry);
        Ope rxe = pke.ope();
        updateRxe(entry, rxe);
        rxe.set(Ope.UNEXP_PKT, 0);
        if (efa.has(EfaFix.CLAIMS_ARE_TRACKED) && rxe.peer().address() == 0) {
            OpeCompletion.rxeHandleError(rxe, Errno.ECANCELED);
            pke.unchain(Pke::releaseRx);
            rxe.rxeRelease();
            return 0;
        }
        int result = PkeRtm.procMatchedOrFail(pke, rxe);
        return efa.has(EfaFix.FAILED_MATCH_REPORTS_ONCE) ? 0 : result;
    }

    @Override
    @Upstream("efa_rdm_srx_discard")
    public void discard(UtilRxEntry entry) {
        Ope rxe = pkeOf(entry).ope();
        new Pke(efa, rxe.get(Ope.UNEXP_PKT)).unchain(Pke::releaseRx);
        rxe.set(Ope.UNEXP_PKT, 0);
        rxe.rxeReleaseInternal();
    }

    @Override
    public long getAddr(UtilRxEntry entry) {
        return pkeOf(entry).peer().fiAddr();
    }

    private Pke pkeOf(UtilRxEntry entry) {
        return new Pke(efa, entry.get(UtilRxEntry.PEER_CONTEXT));
    }
}
