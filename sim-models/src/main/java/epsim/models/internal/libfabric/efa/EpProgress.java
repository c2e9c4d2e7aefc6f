package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.Message;

/** Retries what was queued, and sends the data that long sends have been cleared for. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
final class EpProgress {
    private EpProgress() {}

    /** Covers every endpoint of the domain, whichever CQ was read or endpoint is closing. */
    @Upstream(value = "efa_domain_progress_rdm_peers_and_queues", file = "prov/efa/src/efa_domain.c")
    static void progressRdmPeersAndQueues(EfaDomain domain) {
        walk(domain.efa, domain.work);
    }

    @Upstream("efa_rdm_ep_progress_peers_and_queues")
    static void progressPeersAndQueues(EfaRdmEp ep) {
        walk(ep.efa, ep.work());
        if (ep.get(EfaRdmEp.NEEDS_PROGRESS) != 0 && ep.work().areEmpty(ep.efa.dlist)) {
            dequeue(ep);
        }
    }

    /** Tells the endpoint's CQ that there is work on its lists. */
    @Upstream("efa_rdm_ep_enqueue_progress_list")
    static void enqueueProgressList(EfaRdmEp ep) {
        if (ep.efa.has(EfaFix.PROGRESS_EP_LIST) && ep.get(EfaRdmEp.NEEDS_PROGRESS) == 0) {
            ep.set(EfaRdmEp.NEEDS_PROGRESS, 1);
            ep.efa.dlist.insertTail(
                    ep.address(), EfaRdmEp.PROGRESS_EP_ENTRY, ep.sendCq().at(EfaRdmCq.PROGRESS_EP_LIST));
        }
    }

    static void dequeue(EfaRdmEp ep) {
        ep.efa.dlist.remove(ep.address(), EfaRdmEp.PROGRESS_EP_ENTRY);
        ep.set(EfaRdmEp.NEEDS_PROGRESS, 0);
    }

    private static void walk(Efa efa, WorkLists work) {
        efa.dlist.forEachSafe(work.handshakeQueuedPeerList(), EfaRdmPeer.HANDSHAKE_QUEUED_ENTRY, peer -> {
            retryHandshake(new EfaRdmPeer(efa, peer));
            return true;
        });
        Ope.forEachSafe(efa, work.opeQueuedList(), Ope.QUEUED_ENTRY, EpProgress::retryQueued);
        efa.dlist.forEach(work.opeLongctsSendList(), Ope.ENTRY, ope -> {
            sendWindow(new Ope(efa, ope));
            return true;
        });
    }

    private static void retryHandshake(EfaRdmPeer peer) {
        if (PkePost.postHandshake(peer.endpoint(), peer)) {
            peer.efa.dlist.remove(peer.address(), EfaRdmPeer.HANDSHAKE_QUEUED_ENTRY);
            peer.clearBits(EfaRdmPeer.FLAGS, EfaRdmPeer.HANDSHAKE_QUEUED);
            peer.setBits(EfaRdmPeer.FLAGS, EfaRdmPeer.HANDSHAKE_SENT);
        }
    }

    private static void retryQueued(Ope ope) {
        if (ope.hasAny(Ope.INTERNAL_FLAGS, Ope.QUEUED_RNR)) {
            PkePost.postQueuedPkts(ope);
            ope.efa.dlist.remove(ope.address(), Ope.QUEUED_ENTRY);
            ope.clearBits(Ope.INTERNAL_FLAGS, Ope.QUEUED_RNR);
        }
        if (ope.hasAny(Ope.INTERNAL_FLAGS, Ope.QUEUED_CTRL) && PkePost.opePostSend(ope, Message.Type.CTS)) {
            ope.efa.dlist.remove(ope.address(), Ope.QUEUED_ENTRY);
            ope.clearBits(Ope.INTERNAL_FLAGS, Ope.QUEUED_CTRL);
        }
    }

    /** An ope stays on the list, with a window of 0, until it fails or is released. */
    private static void sendWindow(Ope ope) {
        if (ope.peer().hasAny(EfaRdmPeer.FLAGS, EfaRdmPeer.HANDSHAKE_RECEIVED) && ope.get(Ope.WINDOW) > 0) {
            PkePost.opePostSend(ope, Message.Type.CTSDATA);
        }
    }
}
