package epsim.models.internal.libfabric.shm;

import epsim.core.Channel;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.ofi.OfiMutex;

/** The sender's side up to 2.4: buffers come from the receiver's region, and answers through a queue in the sender's. */
@Upstream(file = "prov/shm/src/smr_ep.c")
final class RespTransmit {
    private static final String PROGRESS = "prov/shm/src/smr_progress.c";
    private static final int AGAIN = Errno.EAGAIN.result();

    private final Shm shm;
    private final SmrEp ep;
    private final SmrComp comp;
    private final OfiLock txLock;

    /** One queue for all peers, which completes in order. */
    private final Channel<Long> respQueue;

    RespTransmit(Shm shm, SmrEp ep, SmrComp comp) {
        this.shm = shm;
        this.ep = ep;
        this.comp = comp;
        txLock = shm.has(ShmFix.SHM_SENDS_UNDER_EP_LOCK)
                ? ep.lock()
                : new OfiMutex(shm.sim, ep.name() + ".tx_lock", ep.address());
        respQueue = shm.sim.channel();
    }

    int transmit(Request request, Handshake.Route route) {
        Segment own = ep.region();
        if (own.peerData.isSet(route.txId(), PeerData.SAR_STATUS)) {
            return AGAIN;
        }
        Segment peer = SmrRegion.at(shm.heap, route.region());
        Proto proto = Proto.select(shm, own.hasCma(), request);
        // Upstream claims a slot first and then discards it, which would make every retry look like progress.
        SmrCmd cmd = (proto == Proto.IOV || proto == Proto.SAR) && !hasRoom() ? null : peer.cmdQueue.next();
        if (cmd == null) {
            return AGAIN;
        }
        OfiLock lock = request.has(TransmitFlag.INJECT) ? OfiLock.NONE : txLock;
        lock.lock();
        cmd.format(request, proto, own, route.txId(), route.rxId());
        boolean posted = switch (proto) {
            case INLINE -> copy(request);
            case INJECT -> doInject(request, peer);
            case IOV -> hasRoom() && pend(new SmrResp(shm.sim, cmd, request));
            case SAR -> hasRoom() && formatSar(cmd, request, peer);
        };
        SmrRegion.at(shm.heap, route.region());
        if (posted) {
            peer.cmdQueue.commit(cmd);
        } else {
            peer.cmdQueue.discard(cmd);
        }
        shm.wakePeers();
        if (posted && (proto == Proto.INLINE || proto == Proto.INJECT)) {
            comp.completeTx(request.context(), request.op());
        }
        lock.unlock();
        return posted ? 0 : AGAIN;
    }

    private boolean copy(Request request) {
        return request.iov().copyOut(shm.heap, 0, request.size()) == request.size();
    }

    @Upstream("smr_do_inject")
    private boolean doInject(Request request, Segment peer) {
        return peer.popLocked(peer.injectPool, 1) == 1 && copy(request);
    }

    private boolean hasRoom() {
        return respQueue.size() < shm.settings.queueSize();
    }

    private boolean pend(SmrResp resp) {
        respQueue.add(resp.pending.address());
        return true;
    }

    @Upstream("smr_format_sar")
    private boolean formatSar(SmrCmd cmd, Request request, Segment peer) {
        Table<PeerData> peerData = ep.region().peerData;
        long id = cmd.get(SmrCmd.TX_ID);
        if (peer.maxSarBufPerPeer.get() == 0 || peerData.isSet(id, PeerData.SAR_STATUS)) {
            return false;
        }
        if (!shm.has(ShmFix.SHM_SAR_STATUS_SET_LAST)) {
            peerData.set(id, PeerData.SAR_STATUS, 1);
        }
        long batch = peer.popLocked(peer.sarPool, peer.sarBatchFor(request.size()));
        if (batch == 0 && request.size() > 0) {
            return false;
        }
        cmd.set(SmrCmd.BUF_BATCH_SIZE, batch);
        SmrResp resp = new SmrResp(shm.sim, cmd, request);
        if (request.op() != Op.READ_REQ) {
            resp.tryCopy(resp.pending, cmd, true);
        }
        peerData.set(id, PeerData.SAR_STATUS, 1);
        return pend(resp);
    }

    @Upstream(value = "smr_progress_resp", file = PROGRESS)
    void progressResp() {
        txLock.lock();
        ep.region();
        Long head;
        while ((head = respQueue.peek()) != null) {
            SmrResp resp = SmrResp.at(shm.heap, head);
            if (resp.status.get() == SmrResp.BUSY || !progressRespEntry(resp)) {
                break;
            }
            long context = resp.pending.get(SmrPend.COMP_CTX);
            if (resp.status.get() != SmrResp.SUCCESS) {
                comp.writeErrComp(true, context, resp.status.get(), false);
            } else {
                comp.completeTx(context, resp.pending.cmd().op());
            }
            respQueue.poll();
        }
        txLock.unlock();
    }

    /** Says whether the transfer is over. */
    @Upstream(value = "smr_progress_resp_entry", file = PROGRESS)
    private boolean progressRespEntry(SmrResp resp) {
        SmrCmd cmd = resp.pending.cmd();
        if (cmd.proto() != Proto.SAR) {
            return true;
        }
        long id = cmd.get(SmrCmd.TX_ID);
        Segment peer = ep.smrAv().map.segment(id);
        if (resp.senderCopies()) {
            shm.wakePeers();
        }
        if (!resp.isOver()) {
            return false;
        }
        resp.status.set(SmrResp.SUCCESS);
        peer.pushLocked(peer.sarPool, cmd.get(SmrCmd.BUF_BATCH_SIZE));
        ep.region().peerData.reset(id, PeerData.SAR_STATUS);
        return true;
    }
}
