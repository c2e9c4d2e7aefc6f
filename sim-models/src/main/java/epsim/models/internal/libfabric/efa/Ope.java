package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Lists;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Transfer;
import epsim.models.internal.libfabric.util.UtilRxEntry;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * {@code efa_rdm_ope}, an operation entry: a send (txe) or a receive (rxe), with upstream's size and offsets.
 * Its id on the wire is its index in the endpoint's pool.
 */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ope.c")
final class Ope extends Pointer {
    static final int TXE = 1;
    static final int RXE = 2;

    static final int TXE_REQ = 1;
    /** The code takes this state to mean that the ope is on {@code ope_longcts_send_list}. */
    static final int OPE_SEND = 2;

    static final int RXE_INIT = 3;
    static final int RXE_UNEXP = 4;
    static final int RXE_MATCHED = 5;
    static final int RXE_RECV = 6;
    static final int OPE_ERR = 7;

    static final int RECV_COMPLETED = 1;
    static final int QUEUED_RNR = 1 << 9;
    static final int WRITTEN_RNR_CQ_ERR_ENTRY = 1 << 10;
    static final int QUEUED_CTRL = 1 << 11;
    static final int QUEUED_FLAGS = QUEUED_RNR | QUEUED_CTRL;

    static final int SIZE = 832;

    private static final Struct OPE = Struct.named("efa_rdm_ope");
    static final Field TYPE = OPE.field("type", 4);
    private static final Field EP = OPE.field("ep");
    private static final Field PEER = OPE.field("peer");
    static final Field TX_ID = OPE.field("tx_id", 4);
    static final Field RX_ID = OPE.field("rx_id", 4);
    static final Field OP = OPE.field("op", 4);
    static final Field MSG_ID = OPE.fieldAt("msg_id", 232, 4);
    static final Field TAG = OPE.field("tag");
    static final Field WINDOW = OPE.fieldAt("window", 256, 8);
    static final Field TOTAL_LEN = OPE.field("total_len");
    static final Field STATE = OPE.field("state", 4);
    static final Field INTERNAL_FLAGS = OPE.fieldAt("internal_flags", 288, 2);
    static final Field IOV_BASE = OPE.fieldAt("iov[0].iov_base", 304, 8);
    static final Field OP_CONTEXT = OPE.fieldAt("cq_entry.op_context", 536, 8);
    static final Field CQ_ENTRY_LEN = OPE.fieldAt("cq_entry.len", 552, 8);
    static final Field ENTRY = OPE.fieldAt("entry", 584, Lists.NODE_SIZE);
    static final Field EP_ENTRY = OPE.listNode("ep_entry");
    static final Field QUEUED_ENTRY = OPE.listNode("queued_entry");
    static final Field QUEUED_PKTS = OPE.listNode("queued_pkts");
    static final Field PEER_ENTRY = OPE.listNode("peer_entry");
    static final Field BYTES_RECEIVED = OPE.fieldAt("bytes_received", 672, 8);
    static final Field BYTES_COPIED = OPE.fieldAt("bytes_copied", 688, 8);
    static final Field OUTSTANDING_TX_OPS = OPE.fieldAt("efa_outstanding_tx_ops", 704, 8);
    static final Field UNEXP_PKT = OPE.field("unexp_pkt");
    static final Field BYTES_ACKED = OPE.fieldAt("bytes_acked", 744, 8);
    static final Field BYTES_SENT = OPE.field("bytes_sent");
    static final Field PEER_RXE = OPE.fieldAt("peer_rxe", 816, 8);

    final Efa efa;

    Ope(Efa efa, long address) {
        super(efa.heap, address);
        this.efa = efa;
    }

    /** Walks a list of opes, of which the body may release the one that it is given. */
    static void forEachSafe(Efa efa, long head, Field entry, Consumer<Ope> body) {
        efa.dlist.forEachSafe(head, entry, ope -> {
            body.accept(new Ope(efa, ope));
            return true;
        });
    }

    @Upstream(value = "efa_rdm_ep_alloc_txe", file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
    static @Nullable Ope allocTxe(EfaRdmEp ep, EfaRdmPeer peer, Transfer transfer) {
        Ope txe = new Ope(ep.efa, ep.pools.opePool().alloc());
        if (txe.address() == 0) {
            return null;
        }
        txe.txeConstruct(ep, peer, transfer);
        ep.efa.dlist.insertTail(txe.address(), EP_ENTRY, ep.at(EfaRdmEp.TXE_LIST));
        return txe;
    }

    @Upstream("efa_rdm_txe_construct")
    private void txeConstruct(EfaRdmEp ep, EfaRdmPeer peer, Transfer transfer) {
        int id = ep.pools.opePool().indexOf(address());
        heap.rename(address(), () -> ep.name() + ".txe[" + id + "]");
        reset(ep, peer, EfaRdmPeer.TXE_LIST);
        set(TYPE, TXE);
        set(TX_ID, id);
        set(STATE, TXE_REQ);
        set(BYTES_ACKED, 0);
        set(BYTES_SENT, 0);
        set(IOV_BASE, transfer.buffer());
        set(TOTAL_LEN, transfer.length());
        set(CQ_ENTRY_LEN, transfer.length());
        set(OP_CONTEXT, transfer.context());
        set(OP, transfer.tag().isPresent() ? 1 : 0);
        set(TAG, transfer.tag().orElse(0));
        efa.dlist.initNode(address(), ENTRY);
    }

    @Upstream(value = "efa_rdm_ep_alloc_rxe", file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
    static @Nullable Ope allocRxe(EfaRdmEp ep, EfaRdmPeer peer) {
        Ope rxe = new Ope(ep.efa, ep.pools.opePool().alloc());
        if (rxe.address() == 0) {
            return null;
        }
        int id = ep.pools.opePool().indexOf(rxe.address());
        ep.efa.heap.rename(rxe.address(), () -> ep.name() + ".rxe[" + id + "]");
        ep.efa.dlist.insertTail(rxe.address(), EP_ENTRY, ep.at(EfaRdmEp.RXE_LIST));
        rxe.reset(ep, peer, EfaRdmPeer.RXE_LIST);
        rxe.set(TYPE, RXE);
        rxe.set(RX_ID, id);
        rxe.set(STATE, RXE_INIT);
        rxe.set(PEER_RXE, 0);
        rxe.set(UNEXP_PKT, 0);
        return rxe;
    }

    private void reset(EfaRdmEp ep, EfaRdmPeer peer, Field peerList) {
        set(EP, ep.address());
        set(PEER, peer.address());
        efa.dlist.insertTail(address(), PEER_ENTRY, peer.at(peerList));
        set(INTERNAL_FLAGS, 0);
        set(WINDOW, 0);
        set(BYTES_RECEIVED, 0);
        set(BYTES_COPIED, 0);
        set(OUTSTANDING_TX_OPS, 0);
        efa.dlist.initHead(address(), QUEUED_PKTS);
    }

    EfaRdmEp endpoint() {
        return heap.attached(get(EP), EfaRdmEp.class);
    }

    EfaRdmPeer peer() {
        return new EfaRdmPeer(efa, get(PEER));
    }

    boolean awaitsData() {
        return get(STATE) == RXE_RECV && !hasAny(INTERNAL_FLAGS, RECV_COMPLETED);
    }

    /** For our {@code removal-fails-receives}: a failed rxe outlives its peer, so that no other ope gets its id. */
    void abandon() {
        efa.dlist.removeInit(address(), PEER_ENTRY);
        set(PEER, 0);
        set(STATE, OPE_ERR);
        clearBits(INTERNAL_FLAGS, QUEUED_FLAGS);
        efa.dlist.initHead(address(), QUEUED_PKTS);
    }

    /** Puts the ope on {@code ope_queued_list}, for progress to retry. */
    void enqueue(int reason) {
        EfaRdmEp ep = endpoint();
        setBits(INTERNAL_FLAGS, reason);
        efa.dlist.insertTail(address(), QUEUED_ENTRY, ep.work().opeQueuedList());
        EpProgress.enqueueProgressList(ep);
    }

    /** Whether this also empties {@code queued_pkts} is up to {@link Pke#releaseTx}. */
    void releaseQueuedPkts() {
        efa.dlist.forEachSafe(at(QUEUED_PKTS), Pke.ENTRY, pke -> {
            new Pke(efa, pke).releaseTx();
            return true;
        });
    }

    @Upstream("efa_rdm_txe_release")
    void txeRelease() {
        unlinkAndFree();
    }

    @Upstream("efa_rdm_rxe_release")
    void rxeRelease() {
        if (get(PEER_RXE) != 0) {
            endpoint().peerSrx().freeEntry(new UtilRxEntry(heap, get(PEER_RXE)));
            set(PEER_RXE, 0);
        }
        rxeReleaseInternal();
    }

    @Upstream("efa_rdm_rxe_release_internal")
    void rxeReleaseInternal() {
        unlinkAndFree();
    }

    /** What the two release functions have in common. The freed slot keeps its links, its window and its state. */
    private void unlinkAndFree() {
        efa.dlist.remove(address(), PEER_ENTRY);
        efa.dlist.remove(address(), EP_ENTRY);
        if (efa.has(EfaFix.RELEASE_UNLINKS_OPE) && get(STATE) == OPE_SEND) {
            efa.dlist.remove(address(), ENTRY);
        }
        releaseQueuedPkts();
        if (hasAny(INTERNAL_FLAGS, QUEUED_FLAGS)) {
            efa.dlist.remove(address(), QUEUED_ENTRY);
            clearBits(INTERNAL_FLAGS, efa.has(EfaFix.CLEAR_QUEUED_FLAGS) ? QUEUED_FLAGS : 0);
        }
        endpoint().pools.opePool().free(address());
    }
}
