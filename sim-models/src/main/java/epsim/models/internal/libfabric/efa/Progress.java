package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.Message;

/** Retries what was queued, and sends the data that long sends have been cleared for. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
final class Progress {
    private Progress() {}

    /** Covers every endpoint of the domain, whichever CQ was read or endpoint is closing. */
    @Upstream(value = "efa_domain_progress_rdm_peers_and_queues", file = "prov/efa/src/efa_domain.c")
    static void ofDomain(EfaDomain domain) {
        walk(domain.efa, domain.work);
    }

    @Upstream("efa_rdm_ep_progress_peers_and_queues")
    static void ofEndpoint(EfaEndpoint ep) {
        walk(ep.efa, ep.work());
        if (ep.get(EfaEndpoint.NEEDS_PROGRESS) != 0 && ep.work().areEmpty(ep.efa.dlist)) {
            dequeue(ep);
        }
    }

    /** Tells the endpoint's CQ that there is work on its lists. */
    @Upstream("efa_rdm_ep_enqueue_progress_list")
    static void enqueue(EfaEndpoint ep) {
        if (ep.efa.has(EfaFix.PROGRESS_EP_LIST) && ep.get(EfaEndpoint.NEEDS_PROGRESS) == 0) {
            ep.set(EfaEndpoint.NEEDS_PROGRESS, 1);
            ep.efa.dlist.insertTail(
                    ep.address(), EfaEndpoint.PROGRESS_ENTRY, ep.sendCq().at(EfaCq.PROGRESS_EP_LIST));
        }
    }

    static void dequeue(EfaEndpoint ep) {
        ep.efa.dlist.remove(ep.address(), EfaEndpoint.PROGRESS_ENTRY);
        ep.set(EfaEndpoint.NEEDS_PROGRESS, 0);
    }

    private static void walk(Efa efa, WorkLists work) {
        efa.dlist.forEachSafe(work.queuedHandshakes(), EfaPeer.HANDSHAKE_QUEUED_ENTRY, peer -> {
            retryHandshake(new EfaPeer(efa, peer));
            return true;
        });
        efa.dlist.forEachSafe(work.queuedOps(), Op.QUEUED_ENTRY, op -> {
            retryQueued(new Op(efa, op));
            return true;
        });
        efa.dlist.forEach(work.longSends(), Op.ENTRY, op -> {
            sendWindow(new Op(efa, op));
            return true;
        });
    }

    private static void retryHandshake(EfaPeer peer) {
        if (Posting.handshake(peer.endpoint(), peer)) {
            peer.efa.dlist.remove(peer.address(), EfaPeer.HANDSHAKE_QUEUED_ENTRY);
            peer.clearBits(EfaPeer.FLAGS, EfaPeer.HANDSHAKE_QUEUED);
            peer.setBits(EfaPeer.FLAGS, EfaPeer.HANDSHAKE_SENT);
        }
    }

    private static void retryQueued(Op op) {
        if (op.hasAny(Op.FLAGS, Op.QUEUED_RNR)) {
            Posting.queuedPackets(op);
            op.dequeue(Op.QUEUED_RNR);
        }
        if (op.hasAny(Op.FLAGS, Op.QUEUED_CTRL) && Posting.packets(op, Message.Type.CTS)) {
            op.dequeue(Op.QUEUED_CTRL);
        }
    }

    /** An op stays on the list, with a window of 0, until it fails or is released. */
    private static void sendWindow(Op op) {
        if (op.peer().hasAny(EfaPeer.FLAGS, EfaPeer.HANDSHAKE_RECEIVED) && op.get(Op.WINDOW) > 0) {
            Posting.packets(op, Message.Type.CTSDATA);
        }
    }
}
