package epsim.models.internal.libfabric.shm;

import epsim.core.Channel;

/** A peer up to 2.4. Its transfers complete in order, so one that gets no answer holds up all later ones. */
final class RespPeer extends PeerProcess {
    private final Channel<Long> respQueue;

    /** The application's segmented transfers that it is in the middle of. */
    private final Channel<Long> sarList;

    RespPeer(Shm shm, Segment region, int name) {
        super(shm, region, name);
        respQueue = shm.sim.channel();
        sarList = shm.sim.channel();
    }

    @Override
    boolean locksReceiver(Proto proto) {
        return proto == Proto.INJECT || proto == Proto.SAR;
    }

    @Override
    boolean hasRoom(Proto proto, Request request, Segment to) {
        return switch (proto) {
            case INLINE -> true;
            case INJECT -> to.injectPool.get() > 0;
            case IOV -> respQueue.size() < shm.settings.queueSize();
            case SAR -> respQueue.size() < shm.settings.queueSize() && to.sarPool.get() > 0;
        };
    }

    @Override
    void transmit(SmrCmd slot, Proto proto, Request request, Segment to, long id) {
        slot.format(request, proto, region, id, region.peerData.get(id, PeerData.ID));
        if (proto == Proto.INJECT) {
            to.injectPool.add(-1);
        } else if (proto == Proto.IOV) {
            respQueue.add(new SmrResp(shm.sim, slot, request).pending.address());
        } else if (proto == Proto.SAR) {
            slot.set(SmrCmd.BUF_BATCH_SIZE, Segment.pop(to.sarPool, to.sarBatchFor(request.size())));
            region.peerData.set(id, PeerData.SAR_STATUS, 1);
            SmrResp resp = new SmrResp(shm.sim, slot, request);
            resp.senderCopies();
            respQueue.add(resp.pending.address());
        }
    }

    @Override
    void receive(SmrCmd cmd) {
        if (cmd.proto() == Proto.INJECT) {
            region.injectPool.add(1);
        } else if (cmd.proto() == Proto.IOV && canAnswer(cmd)) {
            progressIov(cmd);
            respOf(cmd).status.set(SmrResp.SUCCESS);
        } else if (cmd.proto() == Proto.SAR && canAnswer(cmd)) {
            SmrPend pend = SmrPend.outsidePools(heap, "smr_pend_entry");
            pend.init(new Iov(0, cmd.size(), 0), 0, 0);
            pend.cmd().copyFrom(cmd);
            sarList.add(pend.address());
        }
    }

    private SmrResp respOf(SmrCmd cmd) {
        return SmrResp.at(heap, cmd.get(SmrCmd.LINK));
    }

    @Override
    boolean canAdvance() {
        Long head = respQueue.peek();
        if (head != null) {
            SmrResp resp = SmrResp.at(heap, head);
            SmrCmd cmd = resp.pending.cmd();
            if (resp.isOver() || resp.canCopy(resp.pending, cmd, cmd.op() != Op.READ_REQ)) {
                return true;
            }
        }
        return sarList.snapshot().stream()
                .map(entry -> new SmrPend(heap, entry))
                .anyMatch(pend ->
                        respOf(pend.cmd()).canCopy(pend, pend.cmd(), pend.cmd().op() == Op.READ_REQ));
    }

    @Override
    boolean advance() {
        boolean moved = false;
        for (long entry : sarList.snapshot()) {
            SmrPend pend = new SmrPend(heap, entry);
            moved |= respOf(pend.cmd()).tryCopy(pend, pend.cmd(), pend.cmd().op() == Op.READ_REQ);
            if (pend.isDone(pend.cmd())) {
                sarList.removeIf(each -> each == entry);
            }
        }
        Long head = respQueue.peek();
        if (head == null) {
            return moved;
        }
        SmrResp resp = SmrResp.at(heap, head);
        moved |= resp.senderCopies();
        if (!resp.isOver()) {
            return moved;
        }
        SmrCmd cmd = resp.pending.cmd();
        if (cmd.proto() == Proto.SAR) {
            segmentOf(cmd.get(SmrCmd.TX_ID)).sarPool.add(cmd.get(SmrCmd.BUF_BATCH_SIZE));
            region.peerData.reset(cmd.get(SmrCmd.TX_ID), PeerData.SAR_STATUS);
        }
        respQueue.poll();
        return true;
    }
}
