package epsim.models.internal.libfabric.efa;

import epsim.core.Loop;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.ofi.OfiLock;

/** The wait at the start of close. It has no timeout, and does not wait for a long send with no packet in flight. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ep_fiops.c")
final class EpWaitSend {
    private EpWaitSend() {}

    /** Up to 2.6.0. */
    @Upstream("efa_rdm_ep_wait_send")
    static void waitSend(EfaRdmEp ep, OfiLock srxLock) {
        srxLock.lock();
        pollUntilSent(ep);
        srxLock.unlock();
    }

    /** af8ddbe92, where close has taken {@code srx_lock} already. */
    @Upstream("efa_rdm_ep_wait_send")
    static void waitSendUnderLock(EfaRdmEp ep) {
        pollUntilSent(ep);
    }

    private static void pollUntilSent(EfaRdmEp ep) {
        boolean onlyAcks = ep.efa.has(EfaFix.CLOSE_WAITS_FOR_ACKS_ONLY);
        Loop loop = ep.efa.sim.loop();
        for (loop.lap(); onlyAcks ? closeShouldWaitSend(ep) : hasUnfinishedSend(ep); loop.lap()) {
            if (ep.efa.has(EfaFix.CLOSE_DISCARDS_COMPLETIONS)) {
                CqPoll.pollIbvCqClosingEp(ep.sendCq(), ep);
                CqPoll.pollIbvCqClosingEp(ep.receiveCq(), ep);
                progressQueuesClosingEp(ep);
            } else {
                CqPoll.pollIbvCq(ep.sendCq(), CqPoll.NO_LIMIT);
                CqPoll.pollIbvCq(ep.receiveCq(), CqPoll.NO_LIMIT);
                EpProgress.progressRdmPeersAndQueues(ep.domain());
            }
        }
    }

    /** From 2.5.0 it waits only for a RECEIPT or EOR that is with the device, and whose peer has not failed. */
    @Upstream("efa_rdm_ep_close_should_wait_send")
    private static boolean closeShouldWaitSend(EfaRdmEp ep) {
        long awaited = ep.efa.dlist.findFirstMatch(ep.at(EfaRdmEp.POSTED_ACK_LIST), Ope.ACK_LIST_ENTRY, ope -> {
            EfaRdmPeer peer = new Ope(ep.efa, ope).peer();
            return peer.address() != 0 && !peer.hasAny(EfaRdmPeer.FLAGS, EfaRdmPeer.UNRESP);
        });
        return awaited != 0;
    }

    @Upstream("efa_rdm_ep_has_unfinished_send")
    private static boolean hasUnfinishedSend(EfaRdmEp ep) {
        if (ep.get(EfaRdmEp.OUTSTANDING_TX_OPS) > 0) {
            return true;
        }
        long queued = ep.efa.dlist.findFirstMatch(ep.work().opeQueuedList(), Ope.QUEUED_ENTRY, address -> {
            Ope ope = new Ope(ep.efa, address);
            return ope.endpoint().equals(ep) && ope.has(Ope.QUEUED_RNR | Ope.QUEUED_CTRL);
        });
        return queued != 0;
    }

    @Upstream("progress_queues_closing_ep")
    private static void progressQueuesClosingEp(EfaRdmEp ep) {
        Ope.forEachSafe(ep.efa, ep.work().opeQueuedList(), Ope.QUEUED_ENTRY, ope -> {
            if (!ope.endpoint().equals(ep)) {
                return;
            }
            boolean isKept = hasQueuedAck(ope)
                    && (!EpProgress.processQueuedOpe(ope, Ope.QUEUED_RNR)
                            || !EpProgress.processQueuedOpe(ope, Ope.QUEUED_CTRL)
                            || ep.efa.has(EfaFix.CLOSE_KEEPS_REPOSTED_ACK));
            if (!isKept) {
                ope.release();
            }
        });
    }

    /** {@code efa_rdm_pke_get_ctrl_pkt_type_from_queued_ope}. */
    private static boolean hasQueuedAck(Ope ope) {
        if (ope.has(Ope.QUEUED_RNR)) {
            return new Pke(ope.efa, ope.efa.dlist.first(ope.at(Ope.QUEUED_PKTS), Pke.ENTRY))
                    .type()
                    .isAck();
        }
        return ope.has(Ope.QUEUED_CTRL)
                && Message.Type.of(ope.get(Ope.QUEUED_CTRL_TYPE)).isAck();
    }
}
