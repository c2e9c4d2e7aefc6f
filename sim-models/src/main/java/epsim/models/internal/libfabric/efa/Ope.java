package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Lists;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.RemoteAccess;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.efa.device.MemoryKeys;
import epsim.models.internal.libfabric.efa.device.Message;
import epsim.models.internal.libfabric.util.UtilRxEntry;
import java.util.Set;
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

    static final int OP_MSG = 0;
    static final int OP_TAGGED = 1;
    static final int OP_WRITE = 2;
    static final int OP_READ_REQ = 3;
    static final int OP_READ_RSP = 4;

    /** In {@code fi_flags}, beside the flags of a {@link Message}. */
    static final int INJECT = 1 << 8;

    static final int MULTI_RECV = 1 << 9;

    static final int DELIVERY_COMPLETE_REQUESTED = 1 << 6;
    static final int QUEUED_RNR = 1 << 9;
    static final int WRITTEN_RNR_CQ_ERR_ENTRY = 1 << 10;
    static final int ACK_IN_FLIGHT = 1 << 10;
    static final int QUEUED_CTRL = 1 << 11;
    static final int QUEUED_READ = 1 << 12;
    static final int QUEUED_BEFORE_HANDSHAKE = 1 << 14;
    static final int INTERNAL = 1 << 15;
    static final int REMOTE_ACK_RECEIVED = 1 << 16;
    static final int NO_COMPLETION = 1 << 17;
    static final int NO_COUNTER = 1 << 18;
    static final int RECV_COMPLETED = 1 << 19;
    static final int QUEUED_FLAGS = QUEUED_RNR | QUEUED_CTRL | QUEUED_READ | QUEUED_BEFORE_HANDSHAKE;

    static final int SIZE = 832;

    private static final Struct OPE = Struct.named("efa_rdm_ope");
    static final Field TYPE = OPE.field("type", 4);
    private static final Field EP = OPE.field("ep");
    static final Field PEER = OPE.field("peer");
    static final Field TX_ID = OPE.field("tx_id", 4);
    static final Field RX_ID = OPE.field("rx_id", 4);
    static final Field OP = OPE.field("op", 4);
    // These two lists are younger than the layout, and take the place of the fields of atomics.
    static final Field ACK_LIST_ENTRY = OPE.fieldAt("ack_list_entry", 48, Lists.NODE_SIZE);
    static final Field MAP_ENTRY = OPE.listNode("rxe_map_entry");
    static final Field MSG_ID = OPE.fieldAt("msg_id", 232, 4);
    static final Field TAG = OPE.field("tag");
    static final Field WINDOW = OPE.fieldAt("window", 256, 8);
    static final Field TOTAL_LEN = OPE.field("total_len");
    static final Field STATE = OPE.field("state", 4);
    static final Field QUEUED_CTRL_TYPE = OPE.field("queued_ctrl_type", 4);
    static final Field FI_FLAGS = OPE.field("fi_flags");
    static final Field INTERNAL_FLAGS = OPE.fieldAt("internal_flags", 288, 4);
    static final Field IOV_COUNT = OPE.field("iov_count");
    static final Field IOV_BASE = OPE.fieldAt("iov[0].iov_base", 304, 8);
    /** The {@code efa_mr} that a peer's write or read names. Other opes have NULL. */
    static final Field DESC = OPE.fieldAt("desc[0]", 368, 8);

    static final Field MR = OPE.fieldAt("mr[0]", 400, 8);
    /** With our {@code removal-fails-receives}, the key under which the device may write into a receive. */
    static final Field LKEY = OPE.field("mr[0]->lkey");
    /** The number of the memory in such a peer's request. */
    static final Field RMA_IOV = OPE.fieldAt("rma_iov[0]", 440, 8);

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
    static final Field RXE_MAP = OPE.fieldAt("rxe_map", 736, 8);
    static final Field BYTES_ACKED = OPE.fieldAt("bytes_acked", 744, 8);
    static final Field BYTES_SENT = OPE.field("bytes_sent");
    // Upstream has these three once for reads and once for writes.
    static final Field RDMA_COMPLETED = OPE.field("bytes_read_completed");
    static final Field RDMA_SUBMITTED = OPE.field("bytes_read_submitted");
    static final Field RDMA_TOTAL_LEN = OPE.field("bytes_read_total_len");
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
    static @Nullable Ope allocTxe(EfaRdmEp ep, EfaRdmPeer peer, Transfer transfer, int op, Set<TransmitFlag> flags) {
        Ope txe = new Ope(ep.efa, ep.pools.opePool().alloc());
        if (txe.address() == 0) {
            return null;
        }
        txe.txeConstruct(ep, peer, transfer);
        txe.set(OP, op);
        boolean injects = flags.contains(TransmitFlag.INJECT);
        txe.set(FI_FLAGS, Message.flagsOf(flags) | (injects ? INJECT : 0));
        txe.set(INTERNAL_FLAGS, injects ? NO_COMPLETION : 0);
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
        set(IOV_BASE, transfer.buffer());
        set(TOTAL_LEN, transfer.length());
        set(CQ_ENTRY_LEN, transfer.length());
        set(OP_CONTEXT, transfer.context());
        set(TAG, transfer.tag().orElse(0));
        efa.dlist.initNode(address(), ENTRY);
    }

    @Upstream(value = "efa_rdm_ep_alloc_rxe", file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
    static @Nullable Ope allocRxe(EfaRdmEp ep, EfaRdmPeer peer, int op) {
        Ope rxe = new Ope(ep.efa, ep.pools.opePool().alloc());
        if (rxe.address() == 0) {
            return null;
        }
        int id = ep.pools.opePool().indexOf(rxe.address());
        ep.efa.heap.rename(rxe.address(), () -> ep.name() + ".rxe[" + id + "]");
        ep.efa.dlist.insertTail(rxe.address(), EP_ENTRY, ep.at(EfaRdmEp.RXE_LIST));
        rxe.reset(ep, peer, EfaRdmPeer.RXE_LIST);
        rxe.set(TYPE, RXE);
        rxe.set(OP, op);
        rxe.set(INTERNAL_FLAGS, 0);
        rxe.set(RXE_MAP, 0);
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
        set(DESC, 0);
        set(MR, 0);
        set(LKEY, MemoryKeys.NONE);
        set(BYTES_ACKED, 0);
        set(BYTES_SENT, 0);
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

    boolean isTxe() {
        return get(TYPE) == TXE;
    }

    boolean has(int internalFlags) {
        return hasAny(INTERNAL_FLAGS, internalFlags);
    }

    /** Whether it has been given the flag, and none of its packets is with the device. */
    boolean isDrainedAfter(int internalFlag) {
        return get(OUTSTANDING_TX_OPS) == 0 && has(internalFlag);
    }

    /** A send that has had its receipt has left {@code ope_longcts_send_list}, whatever its state says. */
    boolean isOnLongctsList() {
        return get(STATE) == OPE_SEND && !(efa.has(EfaFix.RECEIPT_UNLINKS_SEND) && has(REMOTE_ACK_RECEIVED));
    }

    void joinLongctsList() {
        EfaRdmEp ep = endpoint();
        set(STATE, OPE_SEND);
        efa.dlist.insertTail(address(), ENTRY, ep.work().opeLongctsSendList());
        EpProgress.enqueueProgressList(ep);
    }

    /** The local memory that a peer writes or reads through this ope, if it is such a one. */
    @Nullable
    RemoteAccess target() {
        return get(DESC) == 0 ? null : efa.adapter.remoteAccess(get(RMA_IOV));
    }

    /** Registers the buffer, unless the application has. Returns whether it is registered. */
    @Upstream("efa_rdm_ope_try_fill_desc")
    boolean tryFillDesc() {
        if (get(MR) == 0
                && endpoint().domain().descriptorOf(get(IOV_BASE)) == null
                && efa.sim.faultPoint(Heap.ALLOCATION_FAILS, "efa_rdm_ope_try_fill_desc")) {
            return false;
        }
        set(MR, 1);
        return true;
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

    void release() {
        if (isTxe()) {
            txeRelease();
        } else {
            rxeRelease();
        }
    }

    @Upstream("efa_rdm_txe_release")
    void txeRelease() {
        unlinkAndFree();
    }

    @Upstream("efa_rdm_rxe_release")
    void rxeRelease() {
        freePeerRxe();
        rxeReleaseInternal();
    }

    void freePeerRxe() {
        if (get(PEER_RXE) != 0) {
            endpoint().peerSrx().freeEntry(new UtilRxEntry(heap, get(PEER_RXE)));
            set(PEER_RXE, 0);
        }
    }

    @Upstream("efa_rdm_rxe_release_internal")
    void rxeReleaseInternal() {
        RxeMap.remove(this);
        unlinkAndFree();
    }

    /** What the two release functions have in common. The freed slot keeps its links, its window and its state. */
    private void unlinkAndFree() {
        efa.dlist.remove(address(), PEER_ENTRY);
        efa.dlist.remove(address(), EP_ENTRY);
        if (efa.has(EfaFix.RELEASE_UNLINKS_OPE) && isOnLongctsList()) {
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
