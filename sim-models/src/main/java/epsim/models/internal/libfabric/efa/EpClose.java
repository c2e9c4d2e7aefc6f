package epsim.models.internal.libfabric.efa;

import epsim.core.Upstream;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.util.UtilSrx;
import java.util.List;
import java.util.function.Consumer;

/**
 * {@code efa_rdm_ep_close}, once for each way in which upstream has held {@code srx_lock} in it. Wherever close does
 * not hold the lock, a thread that reads a CQ can use the half-closed endpoint.
 */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ep_fiops.c")
final class EpClose {
    private EpClose() {}

    static int close(EfaRdmEp ep) {
        if (ep.efa.has(EfaFix.PROGRESS_EP_LIST)) {
            return closeLockedFromStart(ep);
        }
        return ep.efa.has(EfaFix.CLOSE_IN_ONE_LOCK) ? closeWithLockedTeardown(ep) : closeWithUnlockedTeardown(ep);
    }

    /** 2.1.0 and 2.2.0. */
    @Upstream("efa_rdm_ep_close")
    private static int closeWithUnlockedTeardown(EfaRdmEp ep) {
        Efa efa = ep.efa;
        OfiLock srxLock = ep.domain().srxLock;
        if (ep.isEnabled()) {
            EpWaitSend.waitSend(ep, srxLock);
        }
        if (ep.get(EfaRdmEp.PEER_SRX_EP) != 0) {
            srxLock.lock();
            releaseMatchedRxes(ep);
            srxLock.unlock();
            closeSrx(ep, UtilSrx::close);
        }
        if (efa.has(EfaFix.CLOSE_UNLINKS_PEERS) && !efa.has(EfaFix.CLOSE_DESTRUCTS_PEERS)) {
            srxLock.lock();
            unlinkPeers(ep);
            srxLock.unlock();
        }
        ep.closeUtilEp();
        EfaCntr.leavePollLists(ep);
        ep.releaseSelfAh();
        removeCqIbvCqPollList(ep);
        BaseEp.destruct(ep);
        if (efa.has(EfaFix.DRAIN_AFTER_QP_DESTROY) && !efa.has(EfaFix.QP_LIFECYCLE_LOCK)) {
            BaseEp.flushCq(ep);
        }
        destroyBufferPools(ep, srxLock);
        efa.heap.free(ep.get(EfaRdmEp.PKE_VEC));
        efa.heap.free(ep.address());
        return 0;
    }

    /** 0fd65de, and 2.3.0 to 2.6.0. */
    @Upstream("efa_rdm_ep_close")
    private static int closeWithLockedTeardown(EfaRdmEp ep) {
        Efa efa = ep.efa;
        OfiLock srxLock = ep.domain().srxLock;
        if (efa.has(EfaFix.CLOSE_KEEPS_SRX_LOCK)) {
            srxLock.lock();
            if (ep.isEnabled()) {
                EpWaitSend.waitSendUnderLock(ep);
            }
            if (ep.get(EfaRdmEp.PEER_SRX_EP) != 0) {
                releaseMatchedRxes(ep);
                closeSrx(ep, UtilSrx::closeUnderLock);
            }
        } else {
            if (ep.isEnabled()) {
                EpWaitSend.waitSend(ep, srxLock);
            }
            if (ep.get(EfaRdmEp.PEER_SRX_EP) != 0) {
                srxLock.lock();
                releaseMatchedRxes(ep);
                srxLock.unlock();
                closeSrx(ep, UtilSrx::close);
            }
            srxLock.lock();
        }
        if (efa.has(EfaFix.CLOSE_UNLINKS_PEERS) && !efa.has(EfaFix.CLOSE_DESTRUCTS_PEERS)) {
            unlinkPeers(ep);
        }
        ep.closeUtilEp();
        EfaCntr.leavePollLists(ep);
        ep.releaseSelfAh();
        removeCqIbvCqPollList(ep);
        BaseEp.destruct(ep);
        if (efa.has(EfaFix.DRAIN_AFTER_QP_DESTROY) && !efa.has(EfaFix.QP_LIFECYCLE_LOCK)) {
            BaseEp.flushCq(ep);
        }
        destroyBufferPools(ep, srxLock);
        efa.heap.free(ep.get(EfaRdmEp.PKE_VEC));
        srxLock.unlock();
        efa.heap.free(ep.address());
        return 0;
    }

    /** af8ddbe92. */
    @Upstream("efa_rdm_ep_close")
    private static int closeLockedFromStart(EfaRdmEp ep) {
        Efa efa = ep.efa;
        OfiLock srxLock = ep.domain().srxLock;
        srxLock.lock();
        if (ep.isEnabled()) {
            EpWaitSend.waitSendUnderLock(ep);
        }
        if (ep.get(EfaRdmEp.NEEDS_PROGRESS) != 0) {
            EpProgress.dequeue(ep);
        }
        if (ep.get(EfaRdmEp.PEER_SRX_EP) != 0) {
            releaseMatchedRxes(ep);
            if (efa.has(EfaFix.CLOSE_KEEPS_SRX_LOCK)) {
                closeSrx(ep, UtilSrx::closeUnderLock);
            } else {
                // Upstream drops the lock because util_srx_close takes it.
                srxLock.unlock();
                closeSrx(ep, UtilSrx::close);
                srxLock.lock();
            }
        }
        if (efa.has(EfaFix.CLOSE_UNLINKS_PEERS) && !efa.has(EfaFix.CLOSE_DESTRUCTS_PEERS)) {
            unlinkPeers(ep);
        }
        ep.closeUtilEp();
        EfaCntr.leavePollLists(ep);
        if (efa.has(EfaFix.AV_WITHOUT_SRX_LOCK) && ep.isEnabled()) {
            ep.domain().lock().lock();
            ep.releaseSelfAh();
            ep.domain().lock().unlock();
        } else {
            ep.releaseSelfAh();
        }
        removeCqIbvCqPollList(ep);
        BaseEp.destruct(ep);
        if (efa.has(EfaFix.DRAIN_AFTER_QP_DESTROY) && !efa.has(EfaFix.QP_LIFECYCLE_LOCK)) {
            BaseEp.flushCq(ep);
        }
        destroyBufferPools(ep, srxLock);
        efa.heap.free(ep.get(EfaRdmEp.PKE_VEC));
        srxLock.unlock();
        efa.heap.free(ep.address());
        return 0;
    }

    private static void closeSrx(EfaRdmEp ep, Consumer<UtilSrx> close) {
        UtilSrx srx = ep.peerSrx();
        if (ep.efa.has(EfaFix.INSERT_SKIPS_MISSING_SRX)) {
            ep.setPeerSrx(0);
            close.accept(srx);
        } else {
            close.accept(srx);
            ep.setPeerSrx(0);
        }
    }

    /** An unexpected message is left for {@code util_srx_close} to discard. */
    private static void releaseMatchedRxes(EfaRdmEp ep) {
        Ope.forEachSafe(ep.efa, ep.at(EfaRdmEp.RXE_LIST), Ope.EP_ENTRY, rxe -> {
            if (rxe.get(Ope.STATE) != Ope.RXE_UNEXP) {
                rxe.rxeRelease();
            }
        });
        if (ep.efa.has(EfaFix.CLAIMS_ARE_TRACKED)) {
            OrphanedRxes.unclaim(ep);
        }
    }

    private static void unlinkPeers(EfaRdmEp ep) {
        Efa efa = ep.efa;
        efa.dlist.forEachSafe(ep.work().handshakeQueuedPeerList(), EfaRdmPeer.HANDSHAKE_QUEUED_ENTRY, peer -> {
            if (new EfaRdmPeer(efa, peer).endpoint().equals(ep)) {
                efa.dlist.remove(peer, EfaRdmPeer.HANDSHAKE_QUEUED_ENTRY);
            }
            return true;
        });
    }

    /** A CQ that this was the last endpoint of is no longer polled through either of this endpoint's CQs. */
    @Upstream("efa_rdm_ep_remove_cq_ibv_cq_poll_list")
    private static void removeCqIbvCqPollList(EfaRdmEp ep) {
        List<EfaRdmCq> cqs = ep.distinctCqs();
        for (EfaRdmCq cq : cqs) {
            if (ep.efa.has(EfaFix.POLL_LIST_COUNTS_ENDPOINTS)) {
                for (EfaRdmCq reader : cqs) {
                    if (ep.hasJoinedPollList(reader, cq)) {
                        reader.pollList.remove(cq);
                    }
                }
            } else if (!cq.isHeld()) {
                cqs.forEach(reader -> reader.pollList.remove(cq));
            }
        }
    }

    @Upstream("efa_rdm_ep_destroy_buffer_pools")
    private static void destroyBufferPools(EfaRdmEp ep, OfiLock srxLock) {
        Efa efa = ep.efa;
        if (efa.has(EfaFix.POOL_TEARDOWN_LOCK) && !efa.has(EfaFix.CLOSE_IN_ONE_LOCK)) {
            srxLock.lock();
            Ope.forEachSafe(efa, ep.at(EfaRdmEp.RXE_LIST), Ope.EP_ENTRY, Ope::rxeRelease);
            Ope.forEachSafe(efa, ep.at(EfaRdmEp.TXE_LIST), Ope.EP_ENTRY, Ope::txeRelease);
            srxLock.unlock();
        } else {
            Ope.forEachSafe(efa, ep.at(EfaRdmEp.RXE_LIST), Ope.EP_ENTRY, Ope::rxeRelease);
            Ope.forEachSafe(efa, ep.at(EfaRdmEp.TXE_LIST), Ope.EP_ENTRY, Ope::txeRelease);
        }
        if (efa.has(EfaFix.CLOSE_DESTRUCTS_PEERS)) {
            ep.peers.destroyAll();
        }
        if (efa.has(EfaFix.REINSERT_RESUMES_PEER)) {
            RemovedPeers.forgetAll(ep);
        }
        efa.sim.note(() -> "frees the pools of " + ep.name());
        ep.pools.destroy();
    }
}
