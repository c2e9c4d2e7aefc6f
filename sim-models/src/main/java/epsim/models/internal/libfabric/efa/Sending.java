package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.ofi.OfiLock;

/** The four send calls, which differ only in the frame that they leave. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_msg.c")
final class Sending {
    private Sending() {}

    @Upstream("efa_rdm_msg_send")
    static int untagged(EfaEndpoint ep, Transfer transfer) {
        return send(ep, peerOf(ep, transfer), transfer);
    }

    @Upstream("efa_rdm_msg_sendv")
    static int untaggedVector(EfaEndpoint ep, Transfer transfer) {
        return send(ep, peerOf(ep, transfer), transfer);
    }

    @Upstream("efa_rdm_msg_tsend")
    static int tagged(EfaEndpoint ep, Transfer transfer) {
        return send(ep, peerOf(ep, transfer), transfer);
    }

    @Upstream("efa_rdm_msg_tsendv")
    static int taggedVector(EfaEndpoint ep, Transfer transfer) {
        return send(ep, peerOf(ep, transfer), transfer);
    }

    private static EfaPeer peerOf(EfaEndpoint ep, Transfer transfer) {
        boolean locks = ep.efa.has(EfaFix.PEER_LOOKUP_LOCK);
        if (locks) {
            ep.domain().srxLock.lock();
        }
        EfaPeer peer = EfaPeer.findOrCreate(ep, ep.boundAv(EfaAv.class).rawAddress(transfer.address()));
        if (locks) {
            ep.domain().srxLock.unlock();
        }
        return peer;
    }

    @Upstream("efa_rdm_msg_generic_send")
    private static int send(EfaEndpoint ep, EfaPeer peer, Transfer transfer) {
        OfiLock lock = ep.domain().srxLock;
        lock.lock();
        long number = peer.get(EfaPeer.NEXT_MESSAGE);
        Op txe = Op.allocTxe(ep, peer, transfer);
        boolean posted = txe != null && postRequest(txe, number);
        if (posted) {
            peer.set(EfaPeer.NEXT_MESSAGE, number + 1);
        } else if (txe != null) {
            txe.releaseTxe();
        }
        lock.unlock();
        return posted ? 0 : Errno.EAGAIN.result();
    }

    @Upstream("efa_rdm_msg_post_rtm")
    private static boolean postRequest(Op txe, long number) {
        txe.set(Op.NUMBER, number);
        boolean fits = txe.get(Op.TOTAL_LENGTH) <= txe.efa.settings.network().packetSize();
        return Posting.packets(txe, fits ? Message.Type.EAGER_RTM : Message.Type.LONGCTS_RTM);
    }
}
