package epsim.models.internal.libfabric.shm;

import epsim.core.Channel;
import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import org.jspecify.annotations.Nullable;

/** The sender's side from 2.5: it lends a command of its own region, which comes back through its return queue. */
@Upstream(file = "prov/shm/src/smr_ep.c")
final class ReturnTransmit {
    /** {@code FI_SHM_BUFFER_THRESHOLD}: a sender with so few commands left asks the receiver not to keep one. */
    static final long BUFFER_THRESHOLD = 1;

    private static final String PROGRESS = "prov/shm/src/smr_progress.c";

    private final Shm shm;
    private final Heap heap;
    private final SmrEp ep;
    private final SmrComp comp;

    /** Commands whose next batch waits for room in the receiver's queue. */
    private final Channel<Long> overflowList;

    /** The commands that are lent. Only our own fix looks at them. */
    private final Channel<Long> away;

    ReturnTransmit(Shm shm, SmrEp ep, SmrComp comp) {
        this.shm = shm;
        this.ep = ep;
        this.comp = comp;
        heap = shm.heap;
        overflowList = shm.sim.channel();
        away = shm.sim.channel();
    }

    int transmit(Request request, Handshake.Route route) {
        ep.lock().lock();
        boolean posted = !ep.region().peerData.isSet(route.txId(), PeerData.SAR_STATUS) && post(request, route);
        ep.lock().unlock();
        return posted ? 0 : Errno.EAGAIN.result();
    }

    private boolean post(Request request, Handshake.Route route) {
        Segment own = ep.region();
        Segment peer = SmrRegion.at(heap, route.region());
        Proto proto = Proto.select(shm, own.hasCma(), request);
        boolean lent = proto.isLent(shm, request);
        // Upstream claims a slot first and then discards it, which would make every retry look like progress.
        SmrCmd slot = lent && own.cmdStack.get() == 0 ? null : peer.cmdQueue.next();
        if (slot == null) {
            return false;
        }
        boolean posted = lent ? lend(slot, proto, request, route) : fill(slot, proto, request, route);
        SmrRegion.at(heap, route.region());
        if (posted) {
            peer.cmdQueue.commit(slot);
        } else {
            peer.cmdQueue.discard(slot);
        }
        shm.wakePeers();
        if (posted && !lent) {
            comp.completeTx(request.context(), request.op());
        }
        return posted;
    }

    private boolean lend(SmrCmd slot, Proto proto, Request request, Handshake.Route route) {
        Segment own = ep.region();
        own.cmdStack.add(-1);
        SmrCmd cmd = SmrCmd.inSharedMemory(heap, ep.name() + ".cmd_stack");
        slot.set(SmrCmd.LINK, cmd.address());
        if (!fill(cmd, proto, request, route)) {
            own.cmdStack.add(1);
            return false;
        }
        cmd.setBits(
                SmrCmd.FLAGS, SmrCmd.RETURN_CMD | (own.cmdStack.get() <= BUFFER_THRESHOLD ? SmrCmd.BUFFER_RECV : 0));
        away.add(cmd.address());
        return true;
    }

    private boolean fill(SmrCmd cmd, Proto proto, Request request, Handshake.Route route) {
        cmd.format(request, proto, ep.region(), route.txId(), route.rxId());
        return switch (proto) {
            case INLINE -> request.iov().copyOut(heap, 0, request.size()) == request.size();
            case INJECT -> doInject(cmd, request, route);
            case IOV -> doIov(cmd, request, route);
            case SAR -> doSar(cmd, request, route);
        };
    }

    /** Upstream only asserts that the pool had an entry. */
    private @Nullable SmrPend formatTxPend(SmrCmd cmd, Request request, Handshake.Route route) {
        SmrPend pend = new SmrPend(heap, ep.pools.pend().alloc());
        if (pend.address() == 0 && shm.has(ShmFix.SHM_CHECKS_PENDING_ENTRY)) {
            return null;
        }
        pend.init(request.iov(), request.context(), 0);
        pend.set(SmrPend.REGION, route.region());
        cmd.set(SmrCmd.TX_CTX, pend.address());
        return pend;
    }

    /** In 2.5 each lent command has an inject buffer to itself. Later the receiver's pool has them, under a lock. */
    @Upstream("smr_do_inject")
    private boolean doInject(SmrCmd cmd, Request request, Handshake.Route route) {
        Segment peer = SmrRegion.at(heap, route.region());
        boolean pooled = shm.has(ShmFix.SHM_LOCKED_INJECT_POOL) && request.op() != Op.READ_REQ;
        if (pooled && peer.popLocked(peer.injectPool, 1) == 0) {
            return false;
        }
        if (Proto.INJECT.isLent(shm, request) && formatTxPend(cmd, request, route) == null) {
            peer.injectPool.add(pooled ? 1 : 0);
            return false;
        }
        if (request.op() != Op.READ_REQ) {
            request.iov().copyOut(heap, 0, request.size());
        }
        return true;
    }

    @Upstream("smr_do_iov")
    private boolean doIov(SmrCmd cmd, Request request, Handshake.Route route) {
        return formatTxPend(cmd, request, route) != null;
    }

    @Upstream("smr_do_sar")
    private boolean doSar(SmrCmd cmd, Request request, Handshake.Route route) {
        SmrPend pend = formatTxPend(cmd, request, route);
        if (pend == null) {
            return false;
        }
        Segment own = ep.region();
        cmd.set(SmrCmd.BUF_BATCH_SIZE, Segment.pop(own.sarPool, own.sarBatchFor(request.size())));
        if (request.op() != Op.READ_REQ) {
            pend.copyBatch(cmd, true);
        }
        // With our fix, a transfer to a region that has been replaced meanwhile does not hold up the new one.
        if (!shm.has(ShmFix.SHM_REMAP_RESETS_ENDPOINTS) || ep.smrAv().map.region(route.txId()) == route.region()) {
            own.peerData.set(route.txId(), PeerData.SAR_STATUS, 1);
        }
        return true;
    }

    @Upstream(value = "smr_progress_return", file = PROGRESS)
    void progressReturn() {
        Segment own = ep.region();
        Long returned;
        while ((returned = own.returnQueue.poll()) != null) {
            SmrCmd cmd = new SmrCmd(heap, returned);
            SmrPend pend = new SmrPend(heap, cmd.get(SmrCmd.TX_CTX));
            if (progressReturnEntry(cmd, pend)) {
                comp.completeTx(pend.get(SmrPend.COMP_CTX), cmd.op());
                retire(cmd);
            }
        }
        if (shm.has(ShmFix.SHM_DEAD_PEER_FAILS_TRANSFERS)) {
            away.snapshot().forEach(lent -> failIfPeerIsDead(new SmrCmd(heap, lent)));
        }
    }

    private void retire(SmrCmd cmd) {
        away.removeIf(lent -> lent == cmd.address());
        ep.pools.pend().free(cmd.get(SmrCmd.TX_CTX));
        ep.region().cmdStack.add(1);
    }

    private void failIfPeerIsDead(SmrCmd cmd) {
        SmrPend pend = new SmrPend(heap, cmd.get(SmrCmd.TX_CTX));
        Segment own = ep.region();
        if (SmrRegion.at(heap, pend.get(SmrPend.REGION)).is(Segment.Owner.DEAD)
                && !own.returnQueue.snapshot().contains(cmd.address())) {
            overflowList.removeIf(waiting -> waiting == cmd.address());
            own.sarPool.add(cmd.get(SmrCmd.BUF_BATCH_SIZE));
            comp.writeErrComp(true, pend.get(SmrPend.COMP_CTX), Errno.ECONNRESET.result(), false);
            retire(cmd);
        }
    }

    /** Says whether the transfer is over. A peer always has room and a valid key, so none fails. */
    @Upstream(value = "smr_progress_return_entry", file = PROGRESS)
    private boolean progressReturnEntry(SmrCmd cmd, SmrPend pend) {
        boolean reads = cmd.op() == Op.READ_REQ;
        if (cmd.proto() == Proto.INJECT && reads) {
            pend.iov().copyIn(heap, 0, cmd.size());
        }
        if (cmd.proto() != Proto.SAR) {
            return true;
        }
        if (reads) {
            pend.copyBatch(cmd, false);
        }
        if (pend.isDone(cmd)) {
            freeSarBufs(cmd);
            return true;
        }
        if (!reads) {
            pend.copyBatch(cmd, true);
        }
        overflowList.add(cmd.address());
        progressOverflow();
        return false;
    }

    @Upstream(value = "smr_free_sar_bufs", file = PROGRESS)
    private void freeSarBufs(SmrCmd cmd) {
        Segment own = ep.region();
        long batch = cmd.get(SmrCmd.BUF_BATCH_SIZE);
        if (shm.has(ShmFix.SHM_LOCKED_INJECT_POOL)) {
            own.pushLocked(own.sarPool, batch);
        } else {
            own.sarPool.add(batch);
        }
        own.peerData.reset(cmd.get(SmrCmd.TX_ID), PeerData.SAR_STATUS);
    }

    @Upstream(value = "smr_progress_overflow", file = PROGRESS)
    void progressOverflow() {
        Long head;
        while ((head = overflowList.peek()) != null) {
            SmrCmd cmd = new SmrCmd(heap, head);
            long region = shm.has(ShmFix.SHM_REGIONS_OUTLIVE_REMOVAL)
                    ? heap.read(cmd.get(SmrCmd.TX_CTX), SmrPend.REGION)
                    : ep.smrAv().map.region(cmd.get(SmrCmd.TX_ID));
            CmdQueue queue = SmrRegion.at(heap, region).cmdQueue;
            SmrCmd slot = queue.next();
            if (slot == null) {
                return;
            }
            slot.set(SmrCmd.LINK, head);
            overflowList.poll();
            queue.commit(slot);
            shm.wakePeers();
        }
    }
}
