package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.ofi.OfiLock;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** An application's writes and reads. They take RDMA if the device has it, and are emulated with packets if not. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_rma.c")
final class RdmRma {
    private RdmRma() {}

    static int write(EfaRdmEp ep, Transfer transfer, Set<TransmitFlag> flags) {
        return RdmMsg.withPeer(ep, transfer, (peer, lock) -> genericWritemsg(ep, peer, transfer, flags, lock));
    }

    static int read(EfaRdmEp ep, Transfer transfer) {
        return RdmMsg.withPeer(ep, transfer, (peer, lock) -> genericReadmsg(ep, peer, transfer, lock));
    }

    @Upstream("efa_rdm_rma_generic_writemsg")
    private static int genericWritemsg(
            EfaRdmEp ep, EfaRdmPeer peer, Transfer transfer, Set<TransmitFlag> flags, OfiLock lock) {
        return lock.around(() -> start(
                Ope.allocTxe(ep, peer, transfer, Ope.OP_WRITE, flags),
                RdmRma::postWrite,
                EfaFix.PARTIAL_WRITE_KEEPS_TXE));
    }

    @Upstream("efa_rdm_rma_generic_readmsg")
    private static int genericReadmsg(EfaRdmEp ep, EfaRdmPeer peer, Transfer transfer, OfiLock lock) {
        return lock.around(() -> start(
                Ope.allocTxe(ep, peer, transfer, Ope.OP_READ_REQ, Set.of()),
                RdmRma::postRead,
                EfaFix.PARTIAL_READ_KEEPS_TXE));
    }

    private static int start(@Nullable Ope txe, ToIntFunction<Ope> post, EfaFix keepsPartialPost) {
        if (txe == null) {
            return OpePost.AGAIN;
        }
        int result = post.applyAsInt(txe);
        if (result != 0 && txe.efa.has(keepsPartialPost) && txe.get(Ope.OUTSTANDING_TX_OPS) != 0) {
            txe.set(Ope.RDMA_TOTAL_LEN, txe.get(Ope.RDMA_SUBMITTED));
            OpeCompletion.silence(txe);
        } else if (result != 0) {
            txe.txeRelease();
        }
        return result;
    }

    @Upstream("efa_rdm_rma_post_write")
    static int postWrite(Ope txe) {
        EfaSettings settings = txe.efa.settings;
        if (!txe.peer().hasHandshake()) {
            return PkePost.enforceHandshakeForTxe(txe);
        }
        if (!settings.network().rdma()) {
            return OpePost.postSend(txe, settings.network().rtwFor(txe.get(Ope.TOTAL_LEN)));
        }
        // The calls that inject or carry data take one buffer.
        OpeRdma.prepare(txe, txe.hasAny(Ope.FI_FLAGS, Ope.INJECT | Message.REMOTE_DATA) ? 1 : settings.rdmaSegments());
        return OpeRdma.postRemoteWrite(txe);
    }

    @Upstream("efa_rdm_rma_post_read")
    static int postRead(Ope txe) {
        EfaSettings settings = txe.efa.settings;
        if (!txe.peer().hasHandshake()) {
            return PkePost.enforceHandshakeForTxe(txe);
        }
        if (!settings.network().rdma()) {
            return OpePost.postSend(txe, Message.Type.RTR);
        }
        OpeRdma.prepare(txe, settings.rdmaSegments());
        return OpeRdma.postRead(txe);
    }
}
