package epsim.models.internal.libfabric.efa;

import epsim.core.Loop;
import epsim.core.Upstream;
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
        if (ep.efa.has(EfaFix.CLOSE_WAITS_FOR_ACKS_ONLY)) {
            // From 2.5.0 it waits only for RECEIPT and EOR packets, whose protocols the model does not have.
            return;
        }
        Loop loop = ep.efa.sim.loop();
        for (loop.lap(); hasUnfinishedSend(ep); loop.lap()) {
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

    @Upstream("efa_rdm_ep_has_unfinished_send")
    private static boolean hasUnfinishedSend(EfaRdmEp ep) {
        if (ep.get(EfaRdmEp.OUTSTANDING_TX_OPS) > 0) {
            return true;
        }
        long queued = ep.efa.dlist.findFirstMatch(ep.work().opeQueuedList(), Ope.QUEUED_ENTRY, address -> {
            Ope ope = new Ope(ep.efa, address);
            return ope.endpoint().equals(ep) && ope.hasAny(Ope.INTERNAL_FLAGS, Ope.QUEUED_FLAGS);
        });
        return queued != 0;
    }

    @Upstream("progress_queues_closing_ep")
    private static void progressQueuesClosingEp(EfaRdmEp ep) {
        Ope.forEachSafe(ep.efa, ep.work().opeQueuedList(), Ope.QUEUED_ENTRY, ope -> {
            if (!ope.endpoint().equals(ep)) {
                return;
            }
            if (ope.get(Ope.TYPE) == Ope.TXE) {
                ope.txeRelease();
            } else {
                ope.rxeRelease();
            }
        });
    }
}
