package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.RemoteAddress;

/** {@code efa_rdm_peer}: what one endpoint knows about one address. Its address may be NULL. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_peer.c")
final class EfaPeer extends Pointer {
    static final int HANDSHAKE_SENT = 1 << 1;
    static final int HANDSHAKE_RECEIVED = 1 << 2;
    static final int HANDSHAKE_QUEUED = 1 << 5;

    private static final Struct PEER = Struct.named("efa_rdm_peer");
    private static final Field EP = PEER.field("ep");
    private static final Field CONN = PEER.field("conn");
    static final Field FLAGS = PEER.field("flags", 4);
    static final Field NEXT_MESSAGE = PEER.field("next_msg_id", 4);
    static final Field EXPECTED_MESSAGE = PEER.field("robuf.exp_msg_id", 4);
    static final Field REORDER_BUFFER = PEER.listNode("robuf.pending");
    static final Field OUTSTANDING_PACKETS = PEER.listNode("outstanding_tx_pkts");
    static final Field HANDSHAKE_QUEUED_ENTRY = PEER.listNode("handshake_queued_entry");
    static final Field TXE_LIST = PEER.listNode("txe_list");
    static final Field RXE_LIST = PEER.listNode("rxe_list");
    static final Field MAP_ENTRY = PEER.listNode("hndl");
    static final long SIZE = PEER.size();

    final Efa efa;

    EfaPeer(Efa efa, long address) {
        super(efa.heap, address);
        this.efa = efa;
    }

    /** The result is NULL if memory is short. */
    @Upstream(value = "efa_rdm_ep_get_peer", file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
    static EfaPeer findOrCreate(EfaEndpoint ep, long connection) {
        EfaPeer peer = find(ep, connection);
        if (peer.address() != 0) {
            return peer;
        }
        ep.controlLock.lock();
        peer = new EfaPeer(ep.efa, ep.pools.peers().alloc());
        if (peer.address() != 0) {
            peer.construct(ep, connection);
        }
        ep.controlLock.unlock();
        return peer;
    }

    @Upstream(value = "efa_rdm_ep_peer_map_lookup", file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
    static EfaPeer find(EfaEndpoint ep, long connection) {
        Efa efa = ep.efa;
        return new EfaPeer(
                efa,
                efa.dlist.findFirstMatch(
                        ep.at(EfaEndpoint.PEER_MAP), MAP_ENTRY, peer -> efa.heap.read(peer, CONN) == connection));
    }

    @Upstream("efa_rdm_peer_construct")
    private void construct(EfaEndpoint ep, long connection) {
        heap.fill(address(), SIZE, 0);
        set(EP, ep.address());
        set(CONN, connection);
        RemoteAddress remote = remote();
        heap.rename(address(), () -> ep.name() + ".peer(" + remote + ")");
        efa.dlist.initHead(address(), REORDER_BUFFER);
        efa.dlist.initHead(address(), OUTSTANDING_PACKETS);
        efa.dlist.initHead(address(), TXE_LIST);
        efa.dlist.initHead(address(), RXE_LIST);
        efa.dlist.insertTail(address(), MAP_ENTRY, ep.at(EfaEndpoint.PEER_MAP));
    }

    EfaEndpoint endpoint() {
        return heap.attached(get(EP), EfaEndpoint.class);
    }

    RemoteAddress remote() {
        return heap.attached(get(CONN), RemoteAddress.class);
    }

    long fiAddress() {
        return heap.read(get(CONN), EfaAv.FI_ADDRESS);
    }

    void queueHandshake(EfaEndpoint ep) {
        setBits(FLAGS, HANDSHAKE_QUEUED);
        efa.dlist.insertTail(address(), HANDSHAKE_QUEUED_ENTRY, ep.work().queuedHandshakes());
        Progress.enqueue(ep);
    }

    /** Drops the peer with all its ops. Its packets in flight lose their peer, so that their completions are ignored. */
    void destroy() {
        EfaEndpoint ep = endpoint();
        destruct();
        efa.dlist.remove(address(), MAP_ENTRY);
        ep.pools.peers().free(address());
    }

    @Upstream("efa_rdm_peer_destruct")
    private void destruct() {
        efa.dlist.forEach(at(OUTSTANDING_PACKETS), Packet.ENTRY, packet -> {
            heap.write(packet, Packet.PEER, 0);
            if (efa.has(EfaFix.REMOVAL_CLEARS_OPE)) {
                heap.write(packet, Packet.OP, 0);
            }
            return true;
        });
        efa.dlist.forEachSafe(at(TXE_LIST), Op.PEER_ENTRY, txe -> {
            new Op(efa, txe).releaseTxe();
            return true;
        });
        efa.dlist.forEachSafe(at(RXE_LIST), Op.PEER_ENTRY, rxe -> {
            new Op(efa, rxe).releaseRxe();
            return true;
        });
        if (hasAny(FLAGS, HANDSHAKE_QUEUED)) {
            efa.dlist.remove(address(), HANDSHAKE_QUEUED_ENTRY);
        }
    }
}
