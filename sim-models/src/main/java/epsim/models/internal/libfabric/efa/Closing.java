package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Loop;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.ofi.OfiLock;
import java.util.List;
import java.util.function.Consumer;

/** {@code fi_close} of an endpoint. It drops {@code srx_lock} on the way, and other threads then go on using it. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ep_fiops.c")
final class Closing {
    private final EfaEndpoint ep;
    private final Efa efa;
    private final OfiLock srxLock;
    /** Whether close takes {@code srx_lock} before it waits, instead of leaving that to the wait. */
    private final boolean locksFirst;

    private Closing(EfaEndpoint ep) {
        this.ep = ep;
        efa = ep.efa;
        srxLock = ep.domain().srxLock;
        locksFirst = efa.has(EfaFix.PROGRESS_EP_LIST) || efa.has(EfaFix.CLOSE_KEEPS_SRX_LOCK);
    }

    @Upstream("efa_rdm_ep_close")
    static int close(EfaEndpoint ep) {
        Closing closing = new Closing(ep);
        closing.stopTraffic();
        closing.dismantle();
        ep.efa.heap.free(ep.address());
        return 0;
    }

    /** Returns with {@code srx_lock} in the builds that dismantle in one hold of it. */
    private void stopTraffic() {
        if (locksFirst) {
            srxLock.lock();
        }
        if (ep.isEnabled()) {
            waitForSends();
        }
        if (ep.get(EfaEndpoint.NEEDS_PROGRESS) != 0) {
            Progress.dequeue(ep);
        }
        boolean holdsLock = locksFirst;
        if (ep.get(EfaEndpoint.RECEIVE_CONTEXT) != 0) {
            if (!holdsLock) {
                srxLock.lock();
            }
            closeReceiveSide();
            holdsLock = efa.has(EfaFix.CLOSE_KEEPS_SRX_LOCK);
        }
        if (efa.has(EfaFix.CLOSE_IN_ONE_LOCK) && !holdsLock) {
            srxLock.lock();
        }
    }

    /** Called with {@code srx_lock}, which upstream has to drop because {@code util_srx_close} takes it. */
    private void closeReceiveSide() {
        forEachOp(EfaEndpoint.RXE_LIST, rxe -> {
            if (rxe.get(Op.STATE) != Op.STATE_UNEXPECTED) {
                rxe.releaseRxe();
            }
        });
        if (!efa.has(EfaFix.CLOSE_KEEPS_SRX_LOCK)) {
            srxLock.unlock();
        }
        ep.receiveContext().close();
        ep.set(EfaEndpoint.RECEIVE_CONTEXT, 0);
    }

    /** Detaches the endpoint, destroys its QP, and frees its ops. */
    private void dismantle() {
        if (efa.has(EfaFix.CLOSE_UNLINKS_PEERS) && !efa.has(EfaFix.CLOSE_DESTRUCTS_PEERS)) {
            briefly(true, this::unlinkPeers);
        }
        ep.closeUtilEndpoint();
        deregisterCqs();
        destructBase();
        if (efa.has(EfaFix.DRAIN_AFTER_QP_DESTROY) && !efa.has(EfaFix.QP_LIFECYCLE_LOCK)) {
            QueuePairs.flush(ep);
        }
        destroyPools();
        efa.heap.free(ep.get(EfaEndpoint.PACKET_VECTOR));
        if (efa.has(EfaFix.CLOSE_IN_ONE_LOCK)) {
            srxLock.unlock();
        }
    }

    /** Runs a step that older builds may guard with a hold of its own. */
    private void briefly(boolean guarded, Runnable step) {
        boolean locks = guarded && !efa.has(EfaFix.CLOSE_IN_ONE_LOCK);
        if (locks) {
            srxLock.lock();
        }
        step.run();
        if (locks) {
            srxLock.unlock();
        }
    }

    /** It has no timeout. It does not wait for a long send that has no packet in flight. */
    @Upstream("efa_rdm_ep_wait_send")
    private void waitForSends() {
        if (!locksFirst) {
            srxLock.lock();
        }
        // Later builds wait only for RECEIPT and EOR packets, which belong to protocols that the model does not have.
        if (!efa.has(EfaFix.CLOSE_WAITS_FOR_ACKS_ONLY)) {
            Loop loop = efa.sim.loop();
            for (loop.lap(); hasUnfinishedSend(); loop.lap()) {
                pollAndProgress();
            }
        }
        if (!locksFirst) {
            srxLock.unlock();
        }
    }

    private void pollAndProgress() {
        if (efa.has(EfaFix.CLOSE_DISCARDS_COMPLETIONS)) {
            Polling.pollWhileClosing(ep.sendCq(), ep);
            Polling.pollWhileClosing(ep.receiveCq(), ep);
            dropQueuedOps();
        } else {
            Polling.poll(ep.sendCq(), Polling.NO_LIMIT);
            Polling.poll(ep.receiveCq(), Polling.NO_LIMIT);
            Progress.ofDomain(ep.domain());
        }
    }

    @Upstream("efa_rdm_ep_has_unfinished_send")
    private boolean hasUnfinishedSend() {
        return ep.get(EfaEndpoint.OUTSTANDING) > 0
                || efa.dlist.findFirstMatch(ep.work().queuedOps(), Op.QUEUED_ENTRY, this::isOwnQueuedOp) != 0;
    }

    private boolean isOwnQueuedOp(long address) {
        Op op = new Op(efa, address);
        return op.endpoint().equals(ep) && op.hasAny(Op.FLAGS, Op.QUEUED);
    }

    @Upstream("progress_queues_closing_ep")
    private void dropQueuedOps() {
        efa.dlist.forEachSafe(ep.work().queuedOps(), Op.QUEUED_ENTRY, address -> {
            Op op = new Op(efa, address);
            if (!op.endpoint().equals(ep)) {
                return true;
            }
            if (op.get(Op.TYPE) == Op.TXE) {
                op.releaseTxe();
            } else {
                op.releaseRxe();
            }
            return true;
        });
    }

    private void unlinkPeers() {
        efa.dlist.forEachSafe(ep.work().queuedHandshakes(), EfaPeer.HANDSHAKE_QUEUED_ENTRY, peer -> {
            if (new EfaPeer(efa, peer).endpoint().equals(ep)) {
                efa.dlist.remove(peer, EfaPeer.HANDSHAKE_QUEUED_ENTRY);
            }
            return true;
        });
    }

    /** A CQ that this was the last endpoint of is no longer polled through either of this endpoint's CQs. */
    @Upstream("efa_rdm_ep_remove_cq_ibv_cq_poll_list")
    private void deregisterCqs() {
        List<EfaCq> cqs = ep.distinctCqs();
        for (EfaCq cq : cqs) {
            if (!cq.isHeld()) {
                cqs.forEach(reader -> reader.stopPolling(cq));
            }
        }
    }

    @Upstream(value = "efa_base_ep_destruct", file = "prov/efa/src/efa_base_ep.c")
    private void destructBase() {
        QueuePairs.destruct(ep);
    }

    @Upstream("efa_rdm_ep_destroy_buffer_pools")
    private void destroyPools() {
        briefly(efa.has(EfaFix.POOL_TEARDOWN_LOCK), () -> {
            forEachOp(EfaEndpoint.RXE_LIST, Op::releaseRxe);
            forEachOp(EfaEndpoint.TXE_LIST, Op::releaseTxe);
        });
        if (efa.has(EfaFix.CLOSE_DESTRUCTS_PEERS)) {
            efa.dlist.forEachSafe(ep.at(EfaEndpoint.PEER_MAP), EfaPeer.MAP_ENTRY, peer -> {
                new EfaPeer(efa, peer).destroy();
                return true;
            });
        }
        efa.sim.note(() -> "frees the pools of " + ep.name());
        ep.pools.destroy();
    }

    /** Visits the ops in the order of their creation. */
    private void forEachOp(Field list, Consumer<Op> body) {
        efa.dlist.forEachSafe(ep.at(list), Op.EP_ENTRY, op -> {
            body.accept(new Op(efa, op));
            return true;
        });
    }
}
