package epsim.models.internal.libfabric.shm;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.ofi.OfiLock;
import java.util.stream.Stream;

/** {@code smr_map}: the peers that an AV's endpoints know, and their regions. It moved to {@code smr_av.c} in 2.5. */
@Upstream(file = "prov/shm/src/smr_av.c")
final class SmrMap {
    /** The members of {@code smr_peer}. */
    private enum Peer implements Table.Column {
        NAME,
        /** Whether {@code rbmap} leads from the name to this entry. */
        IN_TREE,
        ID_ASSIGNED,
        FIADDR,
        REGION;

        @Override
        public long initial() {
            return this == FIADDR ? Transfer.ANY_ADDRESS : 0;
        }
    }

    /** The map's own lock, which it has up to 2.4. */
    final OfiLock lock;

    private final Shm shm;
    private final Heap heap;
    private final SmrAv av;
    private final Table<Peer> peers;

    /** Upstream's wraps round at 256. The model's never does. */
    private final Cell curId;

    private final Cell numPeers;

    /** The mappings that our own fix keeps until the AV closes. */
    private final Channel<Long> retired;

    SmrMap(Shm shm, SmrAv av, OfiLock lock) {
        this.shm = shm;
        this.av = av;
        this.lock = lock;
        heap = shm.heap;
        peers = new Table<>(shm.sim);
        curId = shm.sim.cell(0);
        numPeers = shm.sim.cell(0);
        retired = shm.sim.channel();
    }

    /** {@code smr_peer_region}: a pointer, which may be NULL. */
    long region(long id) {
        return peers.get(id, Peer.REGION);
    }

    Segment segment(long id) {
        return SmrRegion.at(heap, region(id));
    }

    boolean isAssigned(long id) {
        return peers.isSet(id, Peer.ID_ASSIGNED);
    }

    long address(long id) {
        return peers.get(id, Peer.FIADDR);
    }

    void setAddress(long id, long address) {
        peers.set(id, Peer.FIADDR, address);
    }

    /** Returns the id of the peer with this name, which it adds if it is new. */
    @Upstream("smr_map_add")
    long add(long name) {
        lock.lock();
        for (long id = 0; id <= curId.get(); id++) {
            if (peers.isSet(id, Peer.IN_TREE) && peers.get(id, Peer.NAME) == name) {
                lock.unlock();
                return id;
            }
        }
        while (isAssigned(curId.get())) {
            curId.add(1);
        }
        long id = curId.get();
        peers.set(id, Peer.NAME, name);
        peers.set(id, Peer.IN_TREE, 1);
        peers.reset(id, Peer.REGION);
        numPeers.add(1);
        if (shm.hasOrInherits(ShmFix.SHM_MAP_ON_FIRST_USE)) {
            curId.add(1);
            peers.set(id, Peer.ID_ASSIGNED, 1);
            lock.unlock();
        } else if (shm.has(ShmFix.SHM_MAPPING_LOCKED)) {
            lock.unlock();
            mapAndAssign(id);
        } else {
            mapAndAssign(id);
            lock.unlock();
        }
        return id;
    }

    private void mapAndAssign(long id) {
        if (mapToRegion(id)) {
            peers.set(id, Peer.ID_ASSIGNED, 1);
        }
    }

    /** {@link #mapToRegion} for a caller that does not hold the map's lock. */
    boolean lockAndMap(long id) {
        OfiLock outer = shm.hasOrInherits(ShmFix.SHM_UNMAP_REGION) ? lock : OfiLock.NONE;
        outer.lock();
        boolean mapped = mapToRegion(id);
        outer.unlock();
        return mapped;
    }

    /** Maps a peer's region unless it has a pointer to one. Returns false if there is no such file. */
    @CanIgnoreReturnValue
    @Upstream("smr_map_to_region")
    boolean mapToRegion(long id) {
        boolean checksLate = shm.hasOrInherits(ShmFix.SHM_MAPPING_LOCKED);
        if (!checksLate && region(id) != 0) {
            return true;
        }
        // The search for an endpoint of this process, which a peer never is.
        shm.epListLock.lock();
        shm.epListLock.unlock();
        OfiLock inner = checksLate && !shm.hasOrInherits(ShmFix.SHM_UNMAP_REGION) ? lock : OfiLock.NONE;
        inner.lock();
        boolean mapped = (checksLate && region(id) != 0) || openAndMap(id);
        inner.unlock();
        return mapped;
    }

    private boolean openAndMap(long id) {
        shm.sim.preempt();
        Segment file = shm.peerNamed(peers.get(id, Peer.NAME)).file();
        if (file == null) {
            return false;
        }
        peers.set(id, Peer.REGION, SmrRegion.map(shm.sim, file));
        if (shm.hasOrInherits(ShmFix.SHM_MAP_ON_FIRST_USE)) {
            av.forEachEp(ep -> mapToEndpoint(ep, id));
        }
        return true;
    }

    @Upstream("smr_map_to_endpoint")
    void mapToEndpoint(SmrEp ep, long id) {
        if (!shm.lendsCommands) {
            // Up to 2.4 the way to the map leads through the endpoint's region.
            ep.region();
        }
        if (isAssigned(id) && (region(id) != 0 || !shm.hasOrInherits(ShmFix.SHM_MAP_ON_FIRST_USE))) {
            Segment own = ep.region();
            own.peerData.set(id, PeerData.LOCAL_REGION, region(id));
            own.cmaCheck(segment(id));
        }
    }

    /** {@code smr_exchange_all_peers}, which from 2.5 is {@code smr_ep_map_all_peers}. */
    void mapAllTo(SmrEp ep) {
        OfiLock guard = shm.lendsCommands ? av.lock() : shm.has(ShmFix.SHM_UNMAP_REGION) ? lock : OfiLock.NONE;
        guard.lock();
        for (long id = 0; id <= curId.get(); id++) {
            mapToEndpoint(ep, id);
        }
        guard.unlock();
    }

    void shareSarBuffers(SmrEp ep) {
        ep.region().maxSarBufPerPeer.set(Segment.MAX_PEERS / Math.max(1, numPeers.get()));
    }

    /** Makes the peer forget the endpoint, so that it introduces itself again before its next transfer. */
    @Upstream("smr_unmap_from_endpoint")
    void unmapFromEndpoint(SmrEp ep, long id) {
        if (isAssigned(id)) {
            Table<PeerData> theirs = segment(id).peerData;
            long peerId = ep.region().peerData.get(id, PeerData.ID);
            // Before the handshake this is entry -1, which lies in the last SAR buffer.
            theirs.reset(peerId, PeerData.ID);
            theirs.reset(peerId, PeerData.NAME_SENT);
            shm.wakePeers();
        }
    }

    /** With {@code local} it takes the region for one of this process, and leaves it mapped. */
    @Upstream("smr_unmap_region")
    void unmapRegion(long id, boolean local) {
        if (region(id) == 0) {
            return;
        }
        av.forEachEp(ep -> {
            unmapFromEndpoint(ep, id);
            if (shm.has(ShmFix.SHM_REMAP_RESETS_ENDPOINTS)) {
                Table<PeerData> own = ep.region().peerData;
                Stream.of(PeerData.ID, PeerData.NAME_SENT, PeerData.SAR_STATUS)
                        .forEach(member -> own.reset(id, member));
            }
        });
        if (local) {
            return;
        }
        if (shm.has(ShmFix.SHM_REGIONS_OUTLIVE_REMOVAL)) {
            retired.add(region(id));
        } else {
            SmrRegion.unmap(heap, region(id));
        }
        peers.reset(id, Peer.REGION);
    }

    @Upstream("smr_map_del")
    void delete(long id) {
        boolean checksFirst = !shm.hasOrInherits(ShmFix.SHM_DELETION_LOCKED);
        if (checksFirst && !isAssigned(id)) {
            return;
        }
        boolean otherNames = shm.hasEpNames();
        lock.lock();
        if (shm.hasOrInherits(ShmFix.SHM_UNMAP_REGION)) {
            unmapRegion(id, otherNames && !shm.hasOrInherits(ShmFix.SHM_NAME_COMPARE));
            forget(id);
        } else if (shm.has(ShmFix.SHM_MAP_ON_FIRST_USE)) {
            forget(id);
            if (region(id) != 0) {
                SmrRegion.unmap(heap, region(id));
                peers.reset(id, Peer.REGION);
            }
        } else if (checksFirst || isAssigned(id)) {
            SmrRegion.unmap(heap, region(id));
            forget(id);
        }
        lock.unlock();
    }

    private void forget(long id) {
        peers.reset(id, Peer.IN_TREE);
        peers.reset(id, Peer.FIADDR);
        peers.reset(id, Peer.ID_ASSIGNED);
        numPeers.add(-1);
    }

    @Upstream("smr_map_cleanup")
    void cleanUp() {
        av.lockOfMap().lock();
        for (long id = 0; id <= curId.get(); id++) {
            if (isAssigned(id)) {
                delete(id);
            }
        }
        av.lockOfMap().unlock();
    }

    void unmapRetired() {
        retired.snapshot().forEach(region -> SmrRegion.unmap(heap, region));
    }
}
