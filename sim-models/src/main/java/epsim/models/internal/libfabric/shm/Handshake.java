package epsim.models.internal.libfabric.shm;

import epsim.core.Upstream;
import epsim.models.internal.libfabric.ofi.OfiLock;
import org.jspecify.annotations.Nullable;

/** How an endpoint and a peer learn each other's ids. The first to transmit sends its name, and the other fills in both. */
@Upstream(file = "prov/shm/src/smr_ep.c")
record Handshake(Shm shm, SmrEp ep) {
    /**
     * The way to a peer that has answered.
     *
     * @param region a pointer, which may be NULL or unmapped
     */
    record Route(long txId, long rxId, long region) {}

    /** Returns null until the peer has answered. */
    @Upstream("smr_verify_peer")
    @Nullable
    Route verifyPeer(long address) {
        SmrAv av = ep.smrAv();
        SmrMap map = av.map;
        long id = av.idOf(address);
        Table<PeerData> peerData = ep.region().peerData;
        shm.sim.preempt();
        if (shm.has(ShmFix.SHM_SEND_NOTICES_RESTART) && isStale(map, id)) {
            av.lock().lock();
            if (isStale(map, id)) {
                map.unmapRegion(id, false);
            }
            av.lock().unlock();
        }
        if (peerData.isSet(id, PeerData.ID)) {
            return new Route(id, peerData.get(id, PeerData.ID), map.region(id));
        }
        if (shm.hasOrInherits(ShmFix.SHM_MAP_ON_FIRST_USE) ? map.region(id) == 0 : !map.isAssigned(id)) {
            av.lockOfMap().lock();
            boolean mapped = map.lockAndMap(id);
            av.lockOfMap().unlock();
            if (!mapped) {
                return null;
            }
        }
        // Our fix for a region that is replaced meanwhile holds the AV's lock here.
        OfiLock guard = shm.has(ShmFix.SHM_REMAP_RESETS_ENDPOINTS) ? av.lock() : OfiLock.NONE;
        guard.lock();
        if (guard == OfiLock.NONE || map.region(id) != 0) {
            sendName(map, id);
        }
        guard.unlock();
        return null;
    }

    private boolean isStale(SmrMap map, long id) {
        return map.region(id) != 0 && map.segment(id).is(Segment.Owner.DEAD);
    }

    @Upstream("smr_send_name")
    private void sendName(SmrMap map, long id) {
        Segment own = ep.region();
        if (own.peerData.isSet(id, PeerData.NAME_SENT)) {
            return;
        }
        Segment peer = map.segment(id);
        SmrCmd cmd = peer.cmdQueue.next();
        if (cmd == null) {
            return;
        }
        if (shm.lendsCommands || peer.popLocked(peer.injectPool, 1) == 1) {
            cmd.formatConnreq(own, 0, id);
            own.peerData.set(id, PeerData.NAME_SENT, 1);
            peer.cmdQueue.commit(cmd);
        } else {
            peer.cmdQueue.discard(cmd);
        }
        shm.wakePeers();
    }

    @Upstream(value = "smr_progress_connreq", file = "prov/shm/src/smr_progress.c")
    void progressConnreq(SmrCmd cmd) {
        SmrAv av = ep.smrAv();
        av.lockOfMap().lock();
        long id = av.map.add(cmd.get(SmrCmd.TAG));
        boolean mapsNow = shm.hasOrInherits(ShmFix.SHM_MAP_ON_FIRST_USE) && av.map.region(id) == 0;
        if (!mapsNow || av.map.lockAndMap(id)) {
            if (av.map.segment(id) != cmd.sender()) {
                remap(av, id);
            }
            answer(av.map, id, cmd);
        }
        av.lockOfMap().unlock();
    }

    /** The region that is mapped under this name is another process's. */
    private void remap(SmrAv av, long id) {
        SmrMap map = av.map;
        if (!shm.hasOrInherits(ShmFix.SHM_UNMAP_REGION)) {
            SmrRegion.unmap(shm.heap, map.region(id));
            map.mapToRegion(id);
            return;
        }
        OfiLock lock = shm.lendsCommands && !shm.has(ShmFix.SHM_REMAP_LOCKS_ONCE) ? av.lock() : map.lock;
        lock.lock();
        map.unmapRegion(id, false);
        map.mapToRegion(id);
        lock.unlock();
    }

    private void answer(SmrMap map, long id, SmrCmd cmd) {
        // Our fix drops the request of a process that has died since it asked.
        if (shm.has(ShmFix.SHM_REMAP_RESETS_ENDPOINTS) && (map.region(id) == 0 || map.segment(id) != cmd.sender())) {
            return;
        }
        Segment own = ep.region();
        long theirId = cmd.get(SmrCmd.TX_ID);
        own.peerData.set(id, PeerData.ID, theirId);
        own.peerData.set(id, PeerData.LOCAL_REGION, map.region(id));
        map.segment(id).peerData.set(theirId, PeerData.ID, id);
        if (!shm.lendsCommands) {
            own.pushLocked(own.injectPool, 1);
        }
        map.shareSarBuffers(ep);
    }
}
