package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.ofi.OfiLock;

/** The four send calls, which differ only in the frame that they leave. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_msg.c")
final class RdmMsg {
    private RdmMsg() {}

    @Upstream("efa_rdm_msg_send")
    static int send(EfaRdmEp ep, Transfer transfer) {
        return lookUpAndSend(ep, transfer);
    }

    @Upstream("efa_rdm_msg_sendv")
    static int sendv(EfaRdmEp ep, Transfer transfer) {
        return lookUpAndSend(ep, transfer);
    }

    @Upstream("efa_rdm_msg_tsend")
    static int tsend(EfaRdmEp ep, Transfer transfer) {
        return lookUpAndSend(ep, transfer);
    }

    @Upstream("efa_rdm_msg_tsendv")
    static int tsendv(EfaRdmEp ep, Transfer transfer) {
        return lookUpAndSend(ep, transfer);
    }

    private static int lookUpAndSend(EfaRdmEp ep, Transfer transfer) {
        OfiLock lock = ep.domain().srxLock;
        if (!ep.efa.has(EfaFix.PEER_LOOKUP_LOCK)) {
            return genericSend(ep, peerOf(ep, transfer), transfer, true);
        }
        lock.lock();
        EfaRdmPeer peer = peerOf(ep, transfer);
        if (!ep.efa.has(EfaFix.SEND_IN_ONE_LOCK)) {
            lock.unlock();
            return genericSend(ep, peer, transfer, true);
        }
        int result = genericSend(ep, peer, transfer, false);
        lock.unlock();
        return result;
    }

    private static EfaRdmPeer peerOf(EfaRdmEp ep, Transfer transfer) {
        return ep.peers.getPeer(ep.boundAv(EfaAv.class).rawAddress(transfer.address()));
    }

    @Upstream("efa_rdm_msg_generic_send")
    private static int genericSend(EfaRdmEp ep, EfaRdmPeer peer, Transfer transfer, boolean takesLock) {
        OfiLock lock = ep.domain().srxLock;
        if (takesLock) {
            lock.lock();
        }
        long number = peer.get(EfaRdmPeer.NEXT_MSG_ID);
        Ope txe = Ope.allocTxe(ep, peer, transfer);
        boolean posted = txe != null && postRtm(txe, number);
        if (posted) {
            peer.set(EfaRdmPeer.NEXT_MSG_ID, number + 1);
        } else if (txe != null) {
            txe.txeRelease();
        }
        if (takesLock) {
            lock.unlock();
        }
        return posted ? 0 : Errno.EAGAIN.result();
    }

    @Upstream("efa_rdm_msg_post_rtm")
    private static boolean postRtm(Ope txe, long number) {
        txe.set(Ope.MSG_ID, number);
        boolean fits = txe.get(Ope.TOTAL_LEN) <= txe.efa.settings.network().packetSize();
        return PkePost.opePostSend(txe, fits ? Message.Type.EAGER_RTM : Message.Type.LONGCTS_RTM);
    }
}
