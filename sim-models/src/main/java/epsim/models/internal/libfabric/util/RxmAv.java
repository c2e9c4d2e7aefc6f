package epsim.models.internal.libfabric.util;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Errno;
import epsim.models.fabric.FabricPeer;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.api.RemotePeer;
import epsim.models.internal.libfabric.ofi.BufPool;
import epsim.models.internal.libfabric.ofi.OfiLock;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code rxm_av}, which rxm and xnet share: an AV that also owns the peers and connections of its endpoints. */
@Upstream(file = "prov/util/src/rxm_av.c")
public final class RxmAv extends UtilAv {
    private static final Struct AV = UtilAv.extend("rxm_av");
    private static final Field ADDR_MAP = AV.listNode("addr_map");

    /** Upstream's map is a tree, and a word longer than the list that stands for it here. */
    private static final Field PEER_POOL = AV.fieldAt("peer_pool", (int) AV.size() + Long.BYTES, Long.BYTES);

    private static final Struct PEER = Struct.named("util_peer_addr");
    private static final Field NODE = PEER.listNode("node");
    private static final Field REFCNT = PEER.field("refcnt");
    private static final Field FI_ADDR = PEER.field("fi_addr");
    private static final Field ADDR = PEER.field("addr");

    private final BufPool peers;
    private final BufPool connections;

    /** Upstream has none here. Our {@code peer-address-locked} takes the AV's. */
    private final OfiLock peerAddressLock;

    private final @Nullable Consumer<RxmAv> afterInsert;

    private RxmAv(
            UtilDomain domain,
            long address,
            String name,
            BufPool peers,
            BufPool connections,
            @Nullable Consumer<RxmAv> afterInsert) {
        super(domain, address, name);
        this.peers = peers;
        this.afterInsert = afterInsert;
        this.connections = connections;
        peerAddressLock = domain.version().has(UtilFix.PEER_ADDRESS_LOCKED) ? lock() : OfiLock.NONE;
        dlist.initHead(address, ADDR_MAP);
        set(PEER_POOL, peers.address());
    }

    /** The caller has cast {@code av} to an {@code rxm_av} without looking at what it is. */
    @CanIgnoreReturnValue
    @Upstream("rxm_av_max_peers")
    public static long maxPeers(Heap heap, UtilAv av) {
        av.lock().lock();
        long count = heap.read(heap.read(av.address(), PEER_POOL), BufPool.ENTRY_CNT);
        av.lock().unlock();
        return count;
    }

    /**
     * Null if memory is short. {@code afterInsert} ends each insertion: it calls {@code foreach_ep} on each endpoint.
     */
    @Upstream("rxm_util_av_open")
    public static @Nullable RxmAv open(UtilDomain domain, String name, @Nullable Consumer<RxmAv> afterInsert) {
        Sim sim = domain.sim();
        return Allocation.create(sim.heap(), AV, name, "rxm_util_av_open", address -> {
            BufPool peers = BufPool.create(sim, name + ".peer_pool", new BufPool.Attributes(PEER.size(), 16, 0, 0));
            if (peers == null) {
                return null;
            }
            BufPool connections =
                    BufPool.create(sim, name + ".conn_pool", new BufPool.Attributes(RdmConn.SIZE, 16, 0, 0).track());
            if (connections != null) {
                RxmAv av = new RxmAv(domain, address, name, peers, connections, afterInsert);
                if (av.init() == 0) {
                    return av;
                }
                connections.destroy();
            }
            peers.destroy();
            return null;
        });
    }

    @Override
    public long insert(FabricPeer remote) {
        return insert((RemotePeer) remote, this::insertAddr);
    }

    /** Upstream's pools hand out the lowest free index, so AVs with the same addresses agree on a new one unasked. */
    public long insertAt(RemotePeer remote, long fiAddress) {
        return insert(remote, rawAddress -> insertAddrAt(rawAddress, fiAddress));
    }

    @Upstream("rxm_av_insert")
    private long insert(RemotePeer remote, LongUnaryOperator addEntry) {
        lock().lock();
        long fiAddress = addEntry.applyAsLong(remote.address());
        lock().unlock();
        if (fiAddress < 0) {
            return fiAddress;
        }
        long peer = getPeer(remote);
        if (peer == 0) {
            lock().lock();
            removeAddr(fiAddress);
            lock().unlock();
            return Errno.ENOMEM.result();
        }
        peerAddressLock.lock();
        heap.write(peer, FI_ADDR, fiAddress);
        setContext(fiAddress, peer);
        peerAddressLock.unlock();
        if (afterInsert != null) {
            afterInsert.accept(this);
        }
        return fiAddress;
    }

    /** Connections to the peer stay, and keep it allocated. */
    @Override
    @Upstream("rxm_av_remove")
    public int remove(long fiAddress) {
        lock().lock();
        if (useCount(fiAddress) == 1) {
            dereference(context(fiAddress));
            setContext(fiAddress, 0);
        }
        int result = removeAddr(fiAddress);
        lock().unlock();
        return result;
    }

    @Override
    @Upstream("rxm_av_close")
    public int close() {
        int result = ofiAvClose();
        if (result == 0) {
            connections.destroy();
            peers.destroy();
            heap.free(address());
        }
        return result;
    }

    /** The peer that was inserted as {@code fiAddress}. */
    public long peerAt(long fiAddress) {
        peerAddressLock.lock();
        long peer = context(fiAddress);
        peerAddressLock.unlock();
        return peer;
    }

    /** Reads the peer, as looking up its connection by {@code peer->index} does. */
    public void touchPeer(long peer) {
        heap.read(peer, ADDR);
    }

    /** The peer's {@code fi_addr_t}, or {@link Transfer#ANY_ADDRESS} if it was never inserted. */
    public long fiAddressOf(long peer) {
        peerAddressLock.lock();
        long fiAddress = heap.read(peer, FI_ADDR);
        peerAddressLock.unlock();
        return fiAddress;
    }

    public RemotePeer remoteOf(long peer) {
        return heap.attached(heap.read(peer, ADDR), RemotePeer.class);
    }

    /** Takes a reference to the peer at an address, which it makes if need be. NULL if memory is short. */
    @Upstream("util_get_peer")
    public long getPeer(RemotePeer remote) {
        lock().lock();
        long peer = dlist.findFirstMatch(at(ADDR_MAP), NODE, each -> heap.read(each, ADDR) == remote.address());
        if (peer == 0) {
            peer = peers.alloc();
            if (peer != 0) {
                heap.rename(peer, () -> name() + "." + remote.name());
                heap.write(peer, ADDR, remote.address());
                heap.write(peer, FI_ADDR, Transfer.ANY_ADDRESS);
                dlist.insertTail(peer, NODE, at(ADDR_MAP));
            }
        }
        if (peer != 0) {
            heap.add(peer, REFCNT, 1);
        }
        lock().unlock();
        return peer;
    }

    @Upstream("util_put_peer")
    public void putPeer(long peer) {
        lock().lock();
        dereference(peer);
        lock().unlock();
    }

    private void dereference(long peer) {
        if (heap.add(peer, REFCNT, -1) == 0) {
            dlist.remove(peer, NODE);
            peers.free(peer);
        }
    }

    /** A slot for a connection, which holds a reference to {@code peer}; or NULL. */
    @Upstream("rxm_av_alloc_conn")
    long allocConn(long peer) {
        lock().lock();
        long connection = connections.alloc();
        if (connection != 0) {
            heap.add(peer, REFCNT, 1);
        }
        lock().unlock();
        return connection;
    }

    @Upstream("rxm_av_free_conn")
    void freeConn(long connection, long peer) {
        lock().lock();
        dereference(peer);
        connections.free(connection);
        lock().unlock();
    }
}
