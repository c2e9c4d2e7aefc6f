package epsim.models.internal.libfabric.shm;

import static java.util.Objects.requireNonNull;

import epsim.core.Channel;
import epsim.core.Upstream;

/** A peer from 2.5, which lends its commands. */
final class ReturnPeer extends PeerProcess {
    private final Channel<Long> lent;
    private final Channel<Long> overflowList;

    ReturnPeer(Shm shm, Segment region, int name) {
        super(shm, region, name);
        lent = shm.sim.channel();
        overflowList = shm.sim.channel();
    }

    @Override
    boolean locksReceiver(Proto proto) {
        return proto == Proto.INJECT && shm.has(ShmFix.SHM_LOCKED_INJECT_POOL);
    }

    private boolean takesInjectBuffer(Proto proto, Op op) {
        return locksReceiver(proto) && op != Op.READ_REQ;
    }

    @Override
    boolean hasRoom(Proto proto, Request request, Segment to) {
        return (!proto.isLent(shm, request) || region.cmdStack.get() > 0)
                && (!takesInjectBuffer(proto, request.op()) || to.injectPool.get() > 0);
    }

    @Override
    void transmit(SmrCmd slot, Proto proto, Request request, Segment to, long id) {
        long rxId = region.peerData.get(id, PeerData.ID);
        to.injectPool.add(takesInjectBuffer(proto, request.op()) ? -1 : 0);
        if (!proto.isLent(shm, request)) {
            slot.format(request, proto, region, id, rxId);
            return;
        }
        SmrCmd cmd = SmrCmd.inSharedMemory(heap, region.name + ".cmd_stack");
        cmd.format(request, proto, region, id, rxId);
        boolean scarce = region.cmdStack.add(-1) <= ReturnTransmit.BUFFER_THRESHOLD;
        cmd.setBits(SmrCmd.FLAGS, SmrCmd.RETURN_CMD | (scarce ? SmrCmd.BUFFER_RECV : 0));
        lent.add(cmd.address());
        if (proto == Proto.SAR) {
            SmrPend pend = SmrPend.outsidePools(heap, "smr_pend_entry");
            pend.init(request.iov(), 0, 0);
            cmd.set(SmrCmd.TX_CTX, pend.address());
            cmd.set(SmrCmd.BUF_BATCH_SIZE, region.sarBatchFor(request.size()));
            region.peerData.set(id, PeerData.SAR_STATUS, 1);
            if (request.op() != Op.READ_REQ) {
                pend.copyBatch(cmd, true);
            }
        }
        point(slot, cmd, to);
    }

    /** {@code smr_local_to_peer}: the pointer is made for the mapping that the receiver has told of. */
    private static void point(SmrCmd slot, SmrCmd cmd, Segment to) {
        cmd.set(SmrCmd.MAPPING, to.peerData.get(cmd.get(SmrCmd.RX_ID), PeerData.LOCAL_REGION));
        slot.set(SmrCmd.LINK, cmd.address());
    }

    /** The sender keeps count of a segmented transfer, so each batch only has to go back. */
    @Override
    void receive(SmrCmd cmd) {
        region.injectPool.add(takesInjectBuffer(cmd.proto(), cmd.op()) ? 1 : 0);
        if (cmd.has(SmrCmd.RETURN_CMD) && canAnswer(cmd)) {
            if (cmd.proto() == Proto.IOV) {
                progressIov(cmd);
            }
            cmd.sender().returnQueue.add(cmd.address());
        }
    }

    @Override
    boolean canAdvance() {
        Long head = overflowList.peek();
        return !region.returnQueue.isEmpty()
                || (head != null && !receiverOf(new SmrCmd(heap, head)).cmdQueue.isFull());
    }

    private Segment receiverOf(SmrCmd cmd) {
        return segmentOf(cmd.get(SmrCmd.TX_ID));
    }

    @Override
    boolean advance() {
        boolean moves = canAdvance();
        Long next;
        while ((next = region.returnQueue.poll()) != null) {
            takeBack(next);
        }
        while (canAdvance()) {
            SmrCmd cmd = new SmrCmd(heap, requireNonNull(overflowList.poll()));
            Segment to = receiverOf(cmd);
            SmrCmd slot = requireNonNull(to.cmdQueue.next());
            point(slot, cmd, to);
            to.cmdQueue.commit(slot);
        }
        return moves;
    }

    @Upstream(value = "smr_progress_return", file = "prov/shm/src/smr_progress.c")
    private void takeBack(long pointer) {
        if (!lent.snapshot().contains(pointer)) {
            throw crash("is handed back a pointer that lies outside its region");
        }
        SmrCmd cmd = new SmrCmd(heap, pointer);
        if (cmd.proto() == Proto.SAR) {
            if (goesOn(cmd)) {
                overflowList.add(pointer);
                return;
            }
            region.peerData.reset(cmd.get(SmrCmd.TX_ID), PeerData.SAR_STATUS);
        }
        lent.removeIf(each -> each == pointer);
        region.cmdStack.add(1);
    }

    private boolean goesOn(SmrCmd cmd) {
        SmrPend pend = new SmrPend(heap, cmd.get(SmrCmd.TX_CTX));
        if (cmd.has(SmrCmd.OP_ERROR) || pend.isDone(cmd)) {
            return false;
        }
        boolean reads = cmd.op() == Op.READ_REQ;
        pend.copyBatch(cmd, !reads);
        return !reads || !pend.isDone(cmd);
    }
}
