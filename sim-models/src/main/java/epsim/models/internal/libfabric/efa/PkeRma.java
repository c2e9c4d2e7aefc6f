package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.fabric.RemoteAccess;
import epsim.models.internal.libfabric.efa.device.Message;

/** A peer's writes and reads on a device without RDMA. Each has an rxe that the application does not know of. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_pke_rtw.c")
final class PkeRma {
    private PkeRma() {}

    @Upstream("efa_rdm_pke_handle_eager_rtw_recv")
    static void handleEagerRtwRecv(Pke pke) {
        PkeNonreq.copyPayloadToOpe(pke, allocRxe(pke, Ope.OP_WRITE));
    }

    @Upstream("efa_rdm_pke_handle_longcts_rtw_recv")
    static void handleLongctsRtwRecv(Pke pke) {
        PkeNonreq.beginLongcts(pke, allocRxe(pke, Ope.OP_WRITE));
    }

    @Upstream(value = "efa_rdm_pke_handle_rtr_recv", file = "prov/efa/src/rdm/efa_rdm_pke_rtr.c")
    static void handleRtrRecv(Pke pke) {
        Ope rxe = allocRxe(pke, Ope.OP_READ_RSP);
        rxe.set(Ope.TX_ID, pke.get(Pke.RECV_ID));
        rxe.set(Ope.WINDOW, pke.get(Pke.SEG_LENGTH));
        OpePost.postSendOrQueue(rxe, Message.Type.READRSP);
        pke.releaseRx();
    }

    private static Ope allocRxe(Pke pke, int op) {
        EfaRdmEp ep = pke.endpoint();
        Ope rxe = Ope.allocRxe(ep, pke.peer(), op);
        if (rxe == null) {
            throw ep.efa.abort("it has no rxe for a peer's write or read");
        }
        boolean wantsReceipt = pke.hasAny(Pke.HDR_FLAGS, Message.DELIVERY_COMPLETE);
        rxe.set(Ope.INTERNAL_FLAGS, Ope.INTERNAL | (wantsReceipt ? Ope.DELIVERY_COMPLETE_REQUESTED : 0));
        rxe.set(Ope.FI_FLAGS, pke.get(Pke.HDR_FLAGS) & Message.REMOTE_DATA);
        rxe.set(Ope.TX_ID, pke.get(Pke.SEND_ID));
        rxe.set(Ope.OP_CONTEXT, 0);
        rxe.set(Ope.TOTAL_LEN, pke.get(Pke.MSG_LENGTH));
        rxe.set(Ope.CQ_ENTRY_LEN, pke.get(Pke.MSG_LENGTH));
        verifiedCopyIov(pke, rxe);
        return rxe;
    }

    /** The rxe keeps a pointer to the region, and no reference. A request for the handshake names no memory. */
    @Upstream(value = "efa_rdm_rma_verified_copy_iov", file = "prov/efa/src/rdm/efa_rdm_rma.c")
    private static void verifiedCopyIov(Pke pke, Ope rxe) {
        RemoteAccess memory = pke.efa.adapter.remoteAccess(pke.get(Pke.RMA_IOV));
        if (memory == null) {
            return;
        }
        EfaDomain domain = pke.endpoint().domain();
        domain.lock().lock();
        long region = domain.mrMap().contextOf(memory.key());
        domain.lock().unlock();
        if (region == 0) {
            throw pke.efa.abort("a peer names a region that is closed");
        }
        rxe.set(Ope.DESC, region);
        rxe.set(Ope.RMA_IOV, pke.get(Pke.RMA_IOV));
    }
}
