package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.ofi.OfiLock;
import java.util.Set;
import java.util.function.ToIntBiFunction;

/** The send calls, which differ only in the frame that they leave. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_msg.c")
final class RdmMsg {
    private RdmMsg() {}

    @Upstream("efa_rdm_msg_send")
    static int send(EfaRdmEp ep, Transfer transfer) {
        return lookUpAndSend(ep, transfer, Set.of());
    }

    @Upstream("efa_rdm_msg_sendv")
    static int sendv(EfaRdmEp ep, Transfer transfer) {
        return lookUpAndSend(ep, transfer, Set.of());
    }

    @Upstream("efa_rdm_msg_tsend")
    static int tsend(EfaRdmEp ep, Transfer transfer) {
        return lookUpAndSend(ep, transfer, Set.of());
    }

    @Upstream("efa_rdm_msg_tsendv")
    static int tsendv(EfaRdmEp ep, Transfer transfer) {
        return lookUpAndSend(ep, transfer, Set.of());
    }

    static int lookUpAndSend(EfaRdmEp ep, Transfer transfer, Set<TransmitFlag> flags) {
        return withPeer(ep, transfer, (peer, lock) -> genericSend(ep, peer, transfer, flags, lock));
    }

    /** Looks up the peer of a transfer, and gives it to {@code post} with the lock that is left for that to take. */
    static int withPeer(EfaRdmEp ep, Transfer transfer, ToIntBiFunction<EfaRdmPeer, OfiLock> post) {
        OfiLock lock = ep.domain().srxLock;
        if (!ep.efa.has(EfaFix.PEER_LOOKUP_LOCK)) {
            return post.applyAsInt(peerOf(ep, transfer), lock);
        }
        lock.lock();
        EfaRdmPeer peer = peerOf(ep, transfer);
        if (!ep.efa.has(EfaFix.SEND_IN_ONE_LOCK)) {
            lock.unlock();
            return post.applyAsInt(peer, lock);
        }
        int result = post.applyAsInt(peer, OfiLock.NONE);
        lock.unlock();
        return result;
    }

    private static EfaRdmPeer peerOf(EfaRdmEp ep, Transfer transfer) {
        return ep.peers.getPeer(ep.boundAv(EfaAv.class).rawAddress(transfer.address()));
    }

    @Upstream("efa_rdm_msg_generic_send")
    private static int genericSend(
            EfaRdmEp ep, EfaRdmPeer peer, Transfer transfer, Set<TransmitFlag> flags, OfiLock lock) {
        lock.lock();
        long number = peer.get(EfaRdmPeer.NEXT_MSG_ID);
        Ope txe = Ope.allocTxe(ep, peer, transfer, transfer.tag().isPresent() ? Ope.OP_TAGGED : Ope.OP_MSG, flags);
        int result = OpePost.AGAIN;
        if (txe != null) {
            txe.set(Ope.MSG_ID, number);
            result = postRtm(txe);
            if (result == 0) {
                peer.set(EfaRdmPeer.NEXT_MSG_ID, number + 1);
            } else {
                txe.txeRelease();
            }
        }
        lock.unlock();
        return result;
    }

    @Upstream("efa_rdm_msg_post_rtm")
    static int postRtm(Ope txe) {
        if (txe.hasAny(Ope.FI_FLAGS, Ope.INJECT)) {
            txe.clearBits(Ope.FI_FLAGS, Message.DELIVERY_COMPLETE);
        }
        boolean hasHandshake = txe.peer().hasHandshake();
        if (!hasHandshake
                && txe.hasAny(Ope.FI_FLAGS, Message.DELIVERY_COMPLETE)
                && !txe.efa.has(EfaFix.RECEIPTS_WITHOUT_HANDSHAKE)) {
            return PkePost.enforceHandshakeForTxe(txe);
        }
        return OpePost.postSend(txe, txe.efa.settings.network().rtmFor(txe.get(Ope.TOTAL_LEN), hasHandshake));
    }
}
