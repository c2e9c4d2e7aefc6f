package epsim.models.internal.libfabric.efa;

import epsim.core.Channel;
import epsim.core.Upstream;
import epsim.models.fabric.Domain;
import epsim.models.internal.libfabric.ofi.Genlock;
import epsim.models.internal.libfabric.ofi.OfiLock;
import org.jspecify.annotations.Nullable;

/** Leads from an endpoint and an address to their peer. Where the map lives decides what can race on it. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
final class PeerMap {
    private enum Shape {
        /** 2.2.0 to 2.4.0: a hash table in the endpoint, with no lock of its own. */
        IN_ENDPOINT,
        /** 2.5.0 to 2.6.0: a hash table in the {@code efa_conn}, with no lock of its own. */
        IN_CONN,
        /**
         * af8ddbe92: an array of atomic pointers in the endpoint, written under {@code ctrl_lock}. It also stands for
         * 2.1.0, whose insertion makes the peer under the AV's lock, so that no look-up races there either.
         */
        ARRAY
    }

    private record Slot(long conn, long peer) {}

    private final EfaRdmEp ep;
    private final Efa efa;
    private final Shape shape;
    private final Channel<Slot> array;
    private final @Nullable OfiLock ctrlLock;

    PeerMap(EfaRdmEp ep, EfaDomain domain) {
        this.ep = ep;
        efa = domain.efa;
        shape = shapeIn(efa);
        array = efa.sim.channel();
        Genlock.Type type =
                domain.attributes().threading() == Domain.Threading.DOMAIN ? Genlock.Type.NOOP : Genlock.Type.MUTEX;
        ctrlLock = shape == Shape.ARRAY
                ? new Genlock(efa.sim, ep.name() + ".ctrl_lock", ep.at(EfaRdmEp.CTRL_LOCK), type)
                : null;
    }

    private static Shape shapeIn(Efa efa) {
        if (efa.has(EfaFix.AV_WITHOUT_SRX_LOCK) || !efa.has(EfaFix.PEERS_PER_ENDPOINT)) {
            return Shape.ARRAY;
        }
        // A map in the efa_conn relies on close to take the endpoint's peers out of it.
        return efa.has(EfaFix.PEERS_IN_CONN) && efa.has(EfaFix.CLOSE_DESTRUCTS_PEERS)
                ? Shape.IN_CONN
                : Shape.IN_ENDPOINT;
    }

    static boolean isInConn(Efa efa) {
        return shapeIn(efa) == Shape.IN_CONN;
    }

    /** The result is NULL if memory is short. */
    @Upstream("efa_rdm_ep_get_peer")
    EfaRdmPeer getPeer(long conn) {
        long peer = lookup(conn);
        if (peer == 0 && ctrlLock == null) {
            peer = create(conn);
        } else if (peer == 0 && ctrlLock != null) {
            ctrlLock.lock();
            long made = lookup(conn);
            peer = made != 0 ? made : create(conn);
            ctrlLock.unlock();
        }
        return new EfaRdmPeer(efa, peer);
    }

    @Upstream("efa_rdm_ep_peer_map_lookup")
    private long lookup(long conn) {
        return switch (shape) {
            case IN_ENDPOINT ->
                efa.dlist.findFirstMatch(
                        ep.at(EfaRdmEp.PEER_LIST),
                        EfaRdmPeer.EP_ENTRY,
                        peer -> efa.heap.read(peer, EfaRdmPeer.CONN) == conn);
            case IN_CONN ->
                efa.dlist.findFirstMatch(
                        EfaAv.EP_PEER_MAP.in(conn),
                        EfaRdmPeer.CONN_ENTRY,
                        peer -> efa.heap.read(peer, EfaRdmPeer.EP) == ep.address());
            case ARRAY ->
                array.snapshot().stream()
                        .filter(slot -> slot.conn() == conn)
                        .mapToLong(Slot::peer)
                        .findFirst()
                        .orElse(0);
        };
    }

    private long create(long conn) {
        long peer = ep.pools.peers().alloc();
        if (peer == 0) {
            return 0;
        }
        if (!new EfaRdmPeer(efa, peer).construct(ep, conn) && efa.has(EfaFix.HALF_MADE_PEER_IS_DROPPED)) {
            ep.pools.peers().free(peer);
            return 0;
        }
        efa.dlist.insertTail(peer, EfaRdmPeer.EP_ENTRY, ep.at(EfaRdmEp.PEER_LIST));
        if (shape == Shape.IN_CONN) {
            efa.dlist.insertTail(peer, EfaRdmPeer.CONN_ENTRY, EfaAv.EP_PEER_MAP.in(conn));
        } else if (shape == Shape.ARRAY) {
            array.add(new Slot(conn, peer));
        }
        return peer;
    }

    /** Drops the peer of an address that is being removed, if the endpoint has one. */
    void remove(long conn) {
        if (ctrlLock != null) {
            ctrlLock.lock();
        }
        long peer = lookup(conn);
        if (peer != 0) {
            if (efa.has(EfaFix.REINSERT_RESUMES_PEER)) {
                RemovedPeers.remember(ep, new EfaRdmPeer(efa, peer));
            }
            destroy(peer);
        }
        if (ctrlLock != null) {
            ctrlLock.unlock();
        }
    }

    void destroyAll() {
        efa.dlist.forEachSafe(ep.at(EfaRdmEp.PEER_LIST), EfaRdmPeer.EP_ENTRY, peer -> {
            destroy(peer);
            return true;
        });
    }

    private void destroy(long peer) {
        if (shape == Shape.ARRAY) {
            array.removeIf(slot -> slot.peer() == peer);
        }
        new EfaRdmPeer(efa, peer).destruct();
        efa.dlist.remove(peer, EfaRdmPeer.EP_ENTRY);
        if (shape == Shape.IN_CONN) {
            efa.dlist.remove(peer, EfaRdmPeer.CONN_ENTRY);
        }
        ep.pools.peers().free(peer);
    }
}
