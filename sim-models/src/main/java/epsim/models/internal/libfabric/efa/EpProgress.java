package epsim.models.internal.libfabric.efa;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.util.FidList;

/** Retries what was queued, and sends the data that long sends have been cleared for. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
final class EpProgress {
    private EpProgress() {}

    /** The end of a read of the CQ or counter that has these endpoints. In af8ddbe92 the poll itself does this. */
    static void progressAfterPoll(EfaDomain domain, FidList endpoints) {
        if (!domain.efa.has(EfaFix.LISTS_PER_ENDPOINT)) {
            progressRdmPeersAndQueues(domain);
        } else if (!domain.efa.has(EfaFix.PROGRESS_EP_LIST)) {
            endpoints.forEach(EfaRdmEp.class, EpProgress::progressPeersAndQueues);
        }
    }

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

    /** An ope has one reason to be queued, or is refused and has a packet to post as well. */
    private static void retryQueued(Ope ope) {
        if (processQueuedOpe(ope, Ope.QUEUED_BEFORE_HANDSHAKE)
                && processQueuedOpe(ope, Ope.QUEUED_RNR)
                && processQueuedOpe(ope, Ope.QUEUED_CTRL)) {
            processQueuedOpe(ope, Ope.QUEUED_READ);
        }
    }

    /** Retries what the ope has queued for one reason, if anything. Returns false if that has not been posted. */
    @CanIgnoreReturnValue
    static boolean processQueuedOpe(Ope ope, int reason) {
        if (!ope.has(reason)) {
            return true;
        }
        Efa efa = ope.efa;
        int result = repost(ope, reason);
        boolean eachTry = efa.has(EfaFix.HELD_OPS_COUNTED_EACH_TRY) && !efa.has(EfaFix.HELD_OPS_COUNTED_ONCE);
        // A count that has wrapped never comes back, so the model lets it rest there, and idle polls change nothing.
        if (reason == Ope.QUEUED_BEFORE_HANDSHAKE
                && (result != OpePost.AGAIN || eachTry)
                && ope.endpoint().get(EfaRdmEp.QUEUED_BEFORE_HANDSHAKE_CNT) >= 0) {
            ope.endpoint().add(EfaRdmEp.QUEUED_BEFORE_HANDSHAKE_CNT, -1);
        }
        if (result == 0) {
            efa.dlist.remove(ope.address(), Ope.QUEUED_ENTRY);
            ope.clearBits(Ope.INTERNAL_FLAGS, reason);
        } else if (result != OpePost.AGAIN && ope.isTxe()) {
            OpeCompletion.txeHandleError(ope, Errno.of(result));
        } else if (result != OpePost.AGAIN) {
            OpeCompletion.rxeHandleError(ope, Errno.of(result));
        }
        return result == 0;
    }

    private static int repost(Ope ope, int reason) {
        return switch (reason) {
            case Ope.QUEUED_BEFORE_HANDSHAKE -> repostOpeQueuedBeforeHandshake(ope);
            case Ope.QUEUED_CTRL -> OpePost.postSend(ope, Message.Type.of(ope.get(Ope.QUEUED_CTRL_TYPE)));
            case Ope.QUEUED_READ -> OpeRdma.postRead(ope);
            default -> {
                PkePost.postQueuedPkts(ope);
                yield 0;
            }
        };
    }

    @Upstream(value = "efa_rdm_ope_repost_ope_queued_before_handshake", file = "prov/efa/src/rdm/efa_rdm_ope.c")
    private static int repostOpeQueuedBeforeHandshake(Ope txe) {
        if (!txe.peer().hasHandshake()) {
            return txe.efa.has(EfaFix.LOST_REQUEST_FREES_HELD_OPS) ? PkePost.askAgain(txe.peer()) : OpePost.AGAIN;
        }
        if (txe.efa.has(EfaFix.HELD_RDMA_RESUMES) && txe.get(Ope.RDMA_SUBMITTED) != 0) {
            return txe.get(Ope.OP) == Ope.OP_WRITE ? OpeRdma.postRemoteWrite(txe) : OpeRdma.postRead(txe);
        }
        return switch ((int) txe.get(Ope.OP)) {
            case Ope.OP_WRITE -> RdmRma.postWrite(txe);
            case Ope.OP_READ_REQ -> RdmRma.postRead(txe);
            default -> RdmMsg.postRtm(txe);
        };
    }

    /** An ope stays on the list, with a window of 0, until it fails or is released. */
    private static void sendWindow(Ope ope) {
        if (ope.peer().hasHandshake() && ope.get(Ope.WINDOW) > 0) {
            OpePost.postSend(ope, Message.Type.CTSDATA);
        }
    }
}
