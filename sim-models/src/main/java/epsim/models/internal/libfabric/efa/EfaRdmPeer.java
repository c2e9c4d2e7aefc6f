package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.libfabric.efa.device.RemoteAddress;
import epsim.models.internal.libfabric.ofi.BufPool;

/** {@code efa_rdm_peer}: what one endpoint knows about one address. Its address may be NULL. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_peer.c")
final class EfaRdmPeer extends Pointer {
    static final int REQ_SENT = 1;
    static final int HANDSHAKE_SENT = 1 << 1;
    static final int HANDSHAKE_RECEIVED = 1 << 2;
    static final int HANDSHAKE_QUEUED = 1 << 5;
    static final int UNRESP = 1 << 6;
    /** For our {@code lost-request-frees-held-ops}. */
    static final int LOST = 1 << 7;

    private static final Struct PEER = Struct.named("efa_rdm_peer");
    static final Field EP = PEER.field("ep");
    static final Field CONN = PEER.field("conn");
    static final Field FLAGS = PEER.field("flags", 4);
    static final Field NEXT_MSG_ID = PEER.field("next_msg_id", 4);
    static final Field EXP_MSG_ID = PEER.field("robuf.exp_msg_id", 4);
    private static final Field ROBUF = PEER.field("robuf.pending");
    /** Stands for the slots of that buffer. */
    static final Field ROBUF_PENDING = PEER.listNode("robuf.pending->buf");

    static final Field OVERFLOW_PKE_LIST = PEER.listNode("overflow_pke_list");
    static final Field RXE_MAP = PEER.listNode("rxe_map");
    static final Field OUTSTANDING_TX_PKTS = PEER.listNode("outstanding_tx_pkts");
    static final Field HANDSHAKE_QUEUED_ENTRY = PEER.listNode("handshake_queued_entry");
    static final Field TXE_LIST = PEER.listNode("txe_list");
    static final Field RXE_LIST = PEER.listNode("rxe_list");
    static final Field EP_ENTRY = PEER.listNode("ep_peer_list_entry");
    static final Field CONN_ENTRY = PEER.listNode("hh");
    static final long SIZE = PEER.size();

    private static final Field READ_COUNT = Struct.named("recvwin_cirq").field("rcnt");

    final Efa efa;

    EfaRdmPeer(Efa efa, long address) {
        super(efa.heap, address);
        this.efa = efa;
    }

    /** Returns false, and leaves the lists unmade, if the pool of reorder buffers has none. */
    @Upstream("efa_rdm_peer_construct")
    boolean construct(EfaRdmEp ep, long conn) {
        heap.fill(address(), SIZE, 0);
        set(EP, ep.address());
        set(CONN, conn);
        RemoteAddress remote = remote();
        heap.rename(address(), () -> ep.name() + ".peer(" + remote + ")");
        if (!allocReorderBuffer(ep)) {
            return false;
        }
        efa.dlist.initHead(address(), ROBUF_PENDING);
        efa.dlist.initHead(address(), OVERFLOW_PKE_LIST);
        efa.dlist.initHead(address(), RXE_MAP);
        efa.dlist.initHead(address(), OUTSTANDING_TX_PKTS);
        efa.dlist.initHead(address(), TXE_LIST);
        efa.dlist.initHead(address(), RXE_LIST);
        if (efa.has(EfaFix.REINSERT_RESUMES_PEER)) {
            RemovedPeers.resume(ep, this);
        }
        return true;
    }

    private boolean allocReorderBuffer(EfaRdmEp ep) {
        BufPool pool = ep.pools.reorderBuffers();
        if (pool != null) {
            set(ROBUF, pool.alloc());
            return get(ROBUF) != 0;
        }
        // A failed calloc leaves NULL, and nobody is told. Most applications leak the block, so the peer's own memory
        // stands for it.
        boolean fails = efa.sim.faultPoint(Heap.ALLOCATION_FAILS, "ofi_recvwin_buf_alloc");
        set(ROBUF, fails ? 0 : at(ROBUF));
        return true;
    }

    /** Sliding the window, and finding a slot in it, begin with this. */
    void useReorderBuffer() {
        heap.read(get(ROBUF), READ_COUNT);
    }

    EfaRdmEp endpoint() {
        return heap.attached(get(EP), EfaRdmEp.class);
    }

    RemoteAddress remote() {
        return heap.attached(get(CONN), RemoteAddress.class);
    }

    boolean hasHandshake() {
        return hasAny(FLAGS, HANDSHAKE_RECEIVED);
    }

    long addressHandle() {
        return heap.read(get(CONN), EfaAv.AH);
    }

    long fiAddr() {
        return heap.read(get(CONN), EfaAv.FI_ADDR);
    }

    void queueHandshake(EfaRdmEp ep) {
        setBits(FLAGS, HANDSHAKE_QUEUED);
        efa.dlist.insertTail(address(), HANDSHAKE_QUEUED_ENTRY, ep.work().handshakeQueuedPeerList());
        EpProgress.enqueueProgressList(ep);
    }

    /** Releases the peer's opes. Its packets in flight lose their peer, so their completions are ignored. */
    @Upstream("efa_rdm_peer_destruct")
    void destruct() {
        BufPool reorderBuffers = endpoint().pools.reorderBuffers();
        if (reorderBuffers != null && get(ROBUF) != 0) {
            reorderBuffers.free(get(ROBUF));
        }
        efa.dlist.forEach(at(OUTSTANDING_TX_PKTS), Pke.ENTRY, pke -> {
            heap.write(pke, Pke.PEER, 0);
            boolean unlists = efa.has(EfaFix.REMOVAL_UNLISTS_ACKS)
                    && efa.has(EfaFix.CLOSE_WAITS_FOR_ACKS_ONLY)
                    && new Pke(efa, pke).type().isAck();
            if (unlists) {
                efa.dlist.remove(heap.read(pke, Pke.OPE), Ope.ACK_LIST_ENTRY);
            }
            if (unlists || efa.has(EfaFix.REMOVAL_CLEARS_OPE)) {
                heap.write(pke, Pke.OPE, 0);
            }
            return true;
        });
        PeerReorder.forEachOverflowing(this, pke -> {
            pke.unlink(0);
            pke.releaseRx();
        });
        Ope.forEachSafe(efa, at(TXE_LIST), Ope.PEER_ENTRY, Ope::txeRelease);
        if (efa.has(EfaFix.CLAIMS_ARE_TRACKED)) {
            OrphanedRxes.keepClaimed(this);
        }
        Ope.forEachSafe(efa, at(RXE_LIST), Ope.PEER_ENTRY, rxe -> {
            if (efa.has(EfaFix.REMOVAL_FAILS_RECEIVES) && OrphanedRxes.isUnfinished(rxe)) {
                OrphanedRxes.fail(rxe);
            } else {
                rxe.rxeRelease();
            }
        });
        if (hasAny(FLAGS, HANDSHAKE_QUEUED)) {
            efa.dlist.remove(address(), HANDSHAKE_QUEUED_ENTRY);
        }
    }
}
