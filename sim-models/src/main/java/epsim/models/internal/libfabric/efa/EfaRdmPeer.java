package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.RemoteAddress;

/** {@code efa_rdm_peer}: what one endpoint knows about one address. Its address may be NULL. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_peer.c")
final class EfaRdmPeer extends Pointer {
    static final int HANDSHAKE_SENT = 1 << 1;
    static final int HANDSHAKE_RECEIVED = 1 << 2;
    static final int HANDSHAKE_QUEUED = 1 << 5;

    private static final Struct PEER = Struct.named("efa_rdm_peer");
    private static final Field EP = PEER.field("ep");
    private static final Field CONN = PEER.field("conn");
    static final Field FLAGS = PEER.field("flags", 4);
    static final Field NEXT_MSG_ID = PEER.field("next_msg_id", 4);
    static final Field EXP_MSG_ID = PEER.field("robuf.exp_msg_id", 4);
    static final Field ROBUF_PENDING = PEER.listNode("robuf.pending");
    static final Field OUTSTANDING_TX_PKTS = PEER.listNode("outstanding_tx_pkts");
    static final Field HANDSHAKE_QUEUED_ENTRY = PEER.listNode("handshake_queued_entry");
    static final Field TXE_LIST = PEER.listNode("txe_list");
    static final Field RXE_LIST = PEER.listNode("rxe_list");
    static final Field MAP_ENTRY = PEER.listNode("hndl");
    static final long SIZE = PEER.size();

    final Efa efa;

    EfaRdmPeer(Efa efa, long address) {
        super(efa.heap, address);
        this.efa = efa;
    }

    /** The result is NULL if memory is short. */
    @Upstream(value = "efa_rdm_ep_get_peer", file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
    static EfaRdmPeer getPeer(EfaRdmEp ep, long conn) {
        EfaRdmPeer peer = peerMapLookup(ep, conn);
        if (peer.address() != 0) {
            return peer;
        }
        ep.ctrlLock.lock();
        peer = new EfaRdmPeer(ep.efa, ep.pools.peers().alloc());
        if (peer.address() != 0) {
            peer.construct(ep, conn);
        }
        ep.ctrlLock.unlock();
        return peer;
    }

    @Upstream(value = "efa_rdm_ep_peer_map_lookup", file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
    static EfaRdmPeer peerMapLookup(EfaRdmEp ep, long conn) {
        Efa efa = ep.efa;
        return new EfaRdmPeer(
                efa,
                efa.dlist.findFirstMatch(
                        ep.at(EfaRdmEp.PEER_MAP), MAP_ENTRY, peer -> efa.heap.read(peer, CONN) == conn));
    }

    @Upstream("efa_rdm_peer_construct")
    private void construct(EfaRdmEp ep, long conn) {
        heap.fill(address(), SIZE, 0);
        set(EP, ep.address());
        set(CONN, conn);
        RemoteAddress remote = remote();
        heap.rename(address(), () -> ep.name() + ".peer(" + remote + ")");
        efa.dlist.initHead(address(), ROBUF_PENDING);
        efa.dlist.initHead(address(), OUTSTANDING_TX_PKTS);
        efa.dlist.initHead(address(), TXE_LIST);
        efa.dlist.initHead(address(), RXE_LIST);
        efa.dlist.insertTail(address(), MAP_ENTRY, ep.at(EfaRdmEp.PEER_MAP));
    }

    EfaRdmEp endpoint() {
        return heap.attached(get(EP), EfaRdmEp.class);
    }

    RemoteAddress remote() {
        return heap.attached(get(CONN), RemoteAddress.class);
    }

    long fiAddr() {
        return heap.read(get(CONN), EfaAv.FI_ADDR);
    }

    void queueHandshake(EfaRdmEp ep) {
        setBits(FLAGS, HANDSHAKE_QUEUED);
        efa.dlist.insertTail(address(), HANDSHAKE_QUEUED_ENTRY, ep.work().handshakeQueuedPeerList());
        EpProgress.enqueueProgressList(ep);
    }

    /** Drops the peer with all its opes. Its packets in flight lose their peer, so their completions are ignored. */
    void destroy() {
        EfaRdmEp ep = endpoint();
        destruct();
        efa.dlist.remove(address(), MAP_ENTRY);
        ep.pools.peers().free(address());
    }

    @Upstream("efa_rdm_peer_destruct")
    private void destruct() {
        efa.dlist.forEach(at(OUTSTANDING_TX_PKTS), Pke.ENTRY, pke -> {
            heap.write(pke, Pke.PEER, 0);
            if (efa.has(EfaFix.REMOVAL_CLEARS_OPE)) {
                heap.write(pke, Pke.OPE, 0);
            }
            return true;
        });
        Ope.forEachSafe(efa, at(TXE_LIST), Ope.PEER_ENTRY, Ope::txeRelease);
        Ope.forEachSafe(efa, at(RXE_LIST), Ope.PEER_ENTRY, Ope::rxeRelease);
        if (hasAny(FLAGS, HANDSHAKE_QUEUED)) {
            efa.dlist.remove(address(), HANDSHAKE_QUEUED_ENTRY);
        }
    }
}
