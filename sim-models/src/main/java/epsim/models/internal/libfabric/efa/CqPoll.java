package epsim.models.internal.libfabric.efa;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Upstream;
import epsim.models.fabric.Counter;
import epsim.models.fabric.Errno;
import epsim.models.internal.libfabric.efa.device.DeviceQueue;
import epsim.models.internal.libfabric.efa.device.WorkCompletion;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Opcode;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Received;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Sent;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Status;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Unfilled;
import epsim.models.internal.libfabric.efa.device.WorkCompletion.Written;
import java.util.ArrayList;
import java.util.List;

/** Reads a device queue, and hands each completion to the endpoint that the QP table names. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_cq.c")
final class CqPoll {
    static final int NO_LIMIT = Integer.MAX_VALUE;

    private CqPoll() {}

    /** Returns whether the queue was found empty. A poll also stops at its limit, and after the first error. */
    @CanIgnoreReturnValue
    @Upstream("efa_rdm_cq_poll_ibv_cq")
    static boolean pollIbvCq(EfaRdmCq cq, int limit) {
        Efa efa = cq.domain.efa;
        List<EfaRdmEp> rxProgressed = new ArrayList<>();
        DeviceQueue queue = cq.deviceQueue();
        WorkCompletion entry = queue.poll();
        for (int handled = 1; entry != null; handled++, entry = queue.poll()) {
            WorkCompletion completion = queue.decode(entry);
            if (completion == null) {
                reportStale(cq);
                break;
            }
            EfaRdmEp ep = BaseEp.endpointOf(cq.domain, completion.queuePair().number(), EfaRdmEp.class);
            if (efa.has(EfaFix.CLOSE_DISCARDS_COMPLETIONS)) {
                processWc(ep, completion);
            } else {
                dispatch(ep, completion);
            }
            if (completion.failed()) {
                break;
            }
            if (ep.get(EfaRdmEp.RX_PKTS_TO_POST) > 0 && !rxProgressed.contains(ep)) {
                rxProgressed.add(ep);
            }
            if (handled == limit) {
                break;
            }
        }
        rxProgressed.forEach(InternalRxPkts::postInternalRxPkts);
        if (efa.has(EfaFix.PROGRESS_EP_LIST)) {
            efa.dlist.forEachSafe(cq.at(EfaRdmCq.PROGRESS_EP_LIST), EfaRdmEp.PROGRESS_EP_ENTRY, ep -> {
                EpProgress.progressPeersAndQueues(efa.heap.attached(ep, EfaRdmEp.class));
                return true;
            });
        }
        return entry == null;
    }

    /** Discards the completions of {@code closing}, and handles those of other endpoints as usual. */
    @Upstream("efa_rdm_cq_poll_ibv_cq_closing_ep")
    static void pollIbvCqClosingEp(EfaRdmCq cq, EfaRdmEp closing) {
        List<EfaRdmEp> rxProgressed = new ArrayList<>();
        DeviceQueue queue = cq.deviceQueue();
        for (WorkCompletion entry = queue.poll(); entry != null; entry = queue.poll()) {
            WorkCompletion completion = queue.decode(entry);
            if (completion == null) {
                reportStale(cq);
                break;
            }
            EfaRdmEp ep = BaseEp.endpointOf(cq.domain, completion.queuePair().number(), EfaRdmEp.class);
            if (ep.equals(closing)) {
                processWcClosingEp(ep, completion);
            } else {
                processWc(ep, completion);
            }
            if (completion.failed()) {
                break;
            }
            if (!ep.equals(closing) && ep.get(EfaRdmEp.RX_PKTS_TO_POST) > 0 && !rxProgressed.contains(ep)) {
                rxProgressed.add(ep);
            }
        }
        rxProgressed.forEach(InternalRxPkts::postInternalRxPkts);
    }

    private static void reportStale(EfaRdmCq cq) {
        Efa efa = cq.domain.efa;
        efa.sim.note(() -> "polls a CQE of a destroyed QP");
        if (!efa.has(EfaFix.IGNORE_STALE_COMPLETIONS)) {
            cq.writeError(0, 0, Errno.EINVAL, false);
        }
    }

    /** Later builds have {@link #dispatch} as a function, and so as a frame, of its own. */
    @Upstream("efa_rdm_cq_process_wc")
    private static void processWc(EfaRdmEp ep, WorkCompletion completion) {
        dispatch(ep, completion);
    }

    private static void dispatch(EfaRdmEp ep, WorkCompletion completion) {
        Pke pke = new Pke(ep.efa, completion.request());
        if (completion instanceof Received received) {
            handleRecvCompletion(ep, pke, received);
        } else if (completion instanceof Unfilled unfilled) {
            handleRecvCompletion(ep, pke, unfilled);
        } else if (completion instanceof Written written) {
            procIbvRecvRdmaWithImmCompletion(ep, pke, written);
        } else if (completion.failed()) {
            processProvErrno(pke, completion.status());
            PkeSendCompletion.handleTxError(pke, completion.status());
        } else if (((Sent) completion).opcode() == Opcode.SEND) {
            PkeSendCompletion.handleSendCompletion(pke);
        } else {
            PkeSendCompletion.complete(pke, OpeRdma::handleRmaCompletion);
        }
    }

    @Upstream("efa_rdm_cq_process_prov_errno")
    private static void processProvErrno(Pke pke, Status status) {
        if (status == Status.PEER_GONE && pke.efa.has(EfaFix.CLOSE_WAITS_FOR_ACKS_ONLY) && pke.get(Pke.PEER) != 0) {
            pke.peer().setBits(EfaRdmPeer.FLAGS, EfaRdmPeer.UNRESP);
        }
    }

    /** It keeps only a RECEIPT or an EOR that was refused. */
    @Upstream("efa_rdm_cq_process_wc_closing_ep")
    private static void processWcClosingEp(EfaRdmEp ep, WorkCompletion completion) {
        Pke pke = new Pke(ep.efa, completion.request());
        if (completion instanceof Sent) {
            processProvErrno(pke, completion.status());
            PkeSendCompletion.recordTxOpCompleted(ep, pke);
            if (completion.status() == Status.RECEIVER_NOT_READY
                    && ep.domain().attributes().resourceManagement()
                    && pke.type().isAck()) {
                PkePost.queueRnrPkt(ep, pke);
            } else {
                pke.releaseTx();
            }
        } else if (!(completion instanceof Written written && written.unsolicited())) {
            ep.add(EfaRdmEp.RX_PKTS_POSTED, -1);
            pke.releaseRx();
        }
    }

    @Upstream("efa_rdm_cq_proc_ibv_recv_rdma_with_imm_completion")
    private static void procIbvRecvRdmaWithImmCompletion(EfaRdmEp ep, Pke pke, Written written) {
        ep.receiveCq().write(0, written.length(), false);
        ep.cntrInc(Counter.Event.REMOTE_WRITE);
        if (!written.unsolicited()) {
            ep.add(EfaRdmEp.RX_PKTS_POSTED, -1);
            pke.releaseRx();
        }
    }

    @Upstream("efa_rdm_cq_handle_recv_completion")
    private static void handleRecvCompletion(EfaRdmEp ep, Pke pke, Received received) {
        ep.add(EfaRdmEp.RX_PKTS_POSTED, -1);
        pke.write(received.message());
        EfaRdmPeer peer = getPeerForPktEntry(ep, received);
        pke.set(Pke.PEER, peer.address());
        if (peer.address() == 0) {
            pke.releaseRx();
            return;
        }
        PkePost.postHandshakeOrQueue(ep, peer);
        PkeNonreq.procReceived(pke);
    }

    /** The buffer holds no packet, so it cannot say who sent it, and has no valid type. */
    @Upstream("efa_rdm_cq_handle_recv_completion")
    private static void handleRecvCompletion(EfaRdmEp ep, Pke pke, Unfilled unfilled) {
        ep.add(EfaRdmEp.RX_PKTS_POSTED, -1);
        if (ep.boundAv(EfaAv.class).reverseLookupRdm(unfilled.source()) != 0) {
            throw PkeNonreq.procReceivedOfNoType(ep.efa);
        }
        pke.releaseRx();
    }

    /** A packet from a stranger has no peer unless it says who sent it. */
    @Upstream("efa_rdm_cq_get_peer_for_pkt_entry")
    private static EfaRdmPeer getPeerForPktEntry(EfaRdmEp ep, Received received) {
        EfaAv av = ep.boundAv(EfaAv.class);
        long conn = av.reverseLookupRdm(received.source());
        if (conn == 0 && received.message().type().namesItsSender()) {
            conn = av.insertOne(received.source());
        }
        return conn == 0 ? new EfaRdmPeer(ep.efa, 0) : ep.peers.getPeer(conn);
    }
}
