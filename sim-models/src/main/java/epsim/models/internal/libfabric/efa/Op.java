package epsim.models.internal.libfabric.efa;

import epsim.core.Field;
import epsim.core.Lists;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Transfer;
import org.jspecify.annotations.Nullable;

/**
 * {@code efa_rdm_ope}: a send (txe) or a receive (rxe), with upstream's size and offsets. Its id on the wire is its
 * index in the endpoint's pool.
 */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ope.c")
final class Op extends Pointer {
    static final int TXE = 1;
    static final int RXE = 2;

    static final int STATE_REQUEST = 1;
    /** The code takes this state to mean that the op is on {@code ope_longcts_send_list}. */
    static final int STATE_SEND = 2;

    static final int STATE_INIT = 3;
    static final int STATE_UNEXPECTED = 4;
    static final int STATE_MATCHED = 5;
    static final int STATE_RECEIVE = 6;
    static final int STATE_ERROR = 7;

    static final int RECEIVE_COMPLETED = 1;
    static final int QUEUED_RNR = 1 << 9;
    static final int WROTE_RNR_ERROR = 1 << 10;
    static final int QUEUED_CTRL = 1 << 11;
    static final int QUEUED = QUEUED_RNR | QUEUED_CTRL;

    static final int SIZE = 832;

    private static final Struct OPE = Struct.named("efa_rdm_ope");
    static final Field TYPE = OPE.field("type", 4);
    private static final Field EP = OPE.field("ep");
    private static final Field PEER = OPE.field("peer");
    static final Field TX_ID = OPE.field("tx_id", 4);
    static final Field RX_ID = OPE.field("rx_id", 4);
    static final Field TAGGED = OPE.field("op", 4);
    static final Field NUMBER = OPE.fieldAt("msg_id", 232, 4);
    static final Field TAG = OPE.field("tag");
    static final Field WINDOW = OPE.fieldAt("window", 256, 8);
    static final Field TOTAL_LENGTH = OPE.field("total_len");
    static final Field STATE = OPE.field("state", 4);
    static final Field FLAGS = OPE.fieldAt("internal_flags", 288, 2);
    static final Field BUFFER = OPE.fieldAt("iov[0].iov_base", 304, 8);
    static final Field CONTEXT = OPE.fieldAt("cq_entry.op_context", 536, 8);
    static final Field BUFFER_LENGTH = OPE.fieldAt("cq_entry.len", 552, 8);
    static final Field ENTRY = OPE.fieldAt("entry", 584, Lists.NODE_SIZE);
    static final Field EP_ENTRY = OPE.listNode("ep_entry");
    static final Field QUEUED_ENTRY = OPE.listNode("queued_entry");
    static final Field QUEUED_PACKETS = OPE.listNode("queued_pkts");
    static final Field PEER_ENTRY = OPE.listNode("peer_entry");
    static final Field BYTES_RECEIVED = OPE.fieldAt("bytes_received", 672, 8);
    static final Field BYTES_COPIED = OPE.fieldAt("bytes_copied", 688, 8);
    static final Field OUTSTANDING = OPE.fieldAt("efa_outstanding_tx_ops", 704, 8);
    static final Field UNEXPECTED_PACKET = OPE.field("unexp_pkt");
    static final Field BYTES_ACKED = OPE.fieldAt("bytes_acked", 744, 8);
    static final Field BYTES_SENT = OPE.field("bytes_sent");
    static final Field SRX_ENTRY = OPE.fieldAt("peer_rxe", 816, 8);

    final Efa efa;

    Op(Efa efa, long address) {
        super(efa.heap, address);
        this.efa = efa;
    }

    @Upstream(value = "efa_rdm_ep_alloc_txe", file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
    static @Nullable Op allocTxe(EfaEndpoint ep, EfaPeer peer, Transfer transfer) {
        Op txe = new Op(ep.efa, ep.pools.ops().alloc());
        if (txe.address() == 0) {
            return null;
        }
        txe.constructTxe(ep, peer, transfer);
        ep.efa.dlist.insertTail(txe.address(), EP_ENTRY, ep.at(EfaEndpoint.TXE_LIST));
        return txe;
    }

    @Upstream("efa_rdm_txe_construct")
    private void constructTxe(EfaEndpoint ep, EfaPeer peer, Transfer transfer) {
        int id = ep.pools.ops().indexOf(address());
        heap.rename(address(), () -> ep.name() + ".txe[" + id + "]");
        reset(ep, peer, EfaPeer.TXE_LIST);
        set(TYPE, TXE);
        set(TX_ID, id);
        set(STATE, STATE_REQUEST);
        set(BYTES_ACKED, 0);
        set(BYTES_SENT, 0);
        set(BUFFER, transfer.buffer());
        set(TOTAL_LENGTH, transfer.length());
        set(BUFFER_LENGTH, transfer.length());
        set(CONTEXT, transfer.context());
        set(TAGGED, transfer.tag().isPresent() ? 1 : 0);
        set(TAG, transfer.tag().orElse(0));
        efa.dlist.initNode(address(), ENTRY);
    }

    @Upstream(value = "efa_rdm_ep_alloc_rxe", file = "prov/efa/src/rdm/efa_rdm_ep_utils.c")
    static @Nullable Op allocRxe(EfaEndpoint ep, EfaPeer peer) {
        Op rxe = new Op(ep.efa, ep.pools.ops().alloc());
        if (rxe.address() == 0) {
            return null;
        }
        int id = ep.pools.ops().indexOf(rxe.address());
        ep.efa.heap.rename(rxe.address(), () -> ep.name() + ".rxe[" + id + "]");
        ep.efa.dlist.insertTail(rxe.address(), EP_ENTRY, ep.at(EfaEndpoint.RXE_LIST));
        rxe.reset(ep, peer, EfaPeer.RXE_LIST);
        rxe.set(TYPE, RXE);
        rxe.set(RX_ID, id);
        rxe.set(STATE, STATE_INIT);
        rxe.set(BYTES_RECEIVED, 0);
        rxe.set(BYTES_COPIED, 0);
        rxe.set(SRX_ENTRY, 0);
        rxe.set(UNEXPECTED_PACKET, 0);
        return rxe;
    }

    private void reset(EfaEndpoint ep, EfaPeer peer, Field peerList) {
        set(EP, ep.address());
        set(PEER, peer.address());
        efa.dlist.insertTail(address(), PEER_ENTRY, peer.at(peerList));
        set(FLAGS, 0);
        set(WINDOW, 0);
        set(OUTSTANDING, 0);
        efa.dlist.initHead(address(), QUEUED_PACKETS);
    }

    EfaEndpoint endpoint() {
        return heap.attached(get(EP), EfaEndpoint.class);
    }

    EfaPeer peer() {
        return new EfaPeer(efa, get(PEER));
    }

    /** Puts the op on {@code ope_queued_list}, for progress to retry. */
    void enqueue(int reason) {
        EfaEndpoint ep = endpoint();
        setBits(FLAGS, reason);
        efa.dlist.insertTail(address(), QUEUED_ENTRY, ep.work().queuedOps());
        Progress.enqueue(ep);
    }

    void dequeue(int reason) {
        efa.dlist.remove(address(), QUEUED_ENTRY);
        clearBits(FLAGS, reason);
    }

    /** Takes an op that is given up off {@code ope_queued_list}, if its flags say that it is there. */
    void abandonQueue() {
        if (hasAny(FLAGS, QUEUED)) {
            dequeue(efa.has(EfaFix.CLEAR_QUEUED_FLAGS) ? QUEUED : 0);
        }
    }

    /** Whether this also empties {@code queued_pkts} is up to {@link Packet#releaseTx}. */
    void releaseQueuedPackets() {
        efa.dlist.forEachSafe(at(QUEUED_PACKETS), Packet.ENTRY, packet -> {
            new Packet(efa, packet).releaseTx();
            return true;
        });
    }

    /** Takes the op off {@code ope_longcts_send_list}, if its state says that it is there. */
    void unlinkIfSending() {
        if (get(STATE) == STATE_SEND) {
            efa.dlist.remove(address(), ENTRY);
        }
    }

    @Upstream("efa_rdm_txe_release")
    void releaseTxe() {
        unlinkAndFree();
    }

    @Upstream("efa_rdm_rxe_release")
    void releaseRxe() {
        if (get(SRX_ENTRY) != 0) {
            endpoint().receiveContext().freeEntry(get(SRX_ENTRY));
            set(SRX_ENTRY, 0);
        }
        releaseRxeAlone();
    }

    @Upstream("efa_rdm_rxe_release_internal")
    void releaseRxeAlone() {
        unlinkAndFree();
    }

    /** The slot keeps its links, its window and its state. */
    private void unlinkAndFree() {
        efa.dlist.remove(address(), PEER_ENTRY);
        efa.dlist.remove(address(), EP_ENTRY);
        if (efa.has(EfaFix.RELEASE_UNLINKS_OPE)) {
            unlinkIfSending();
        }
        releaseQueuedPackets();
        abandonQueue();
        endpoint().pools.ops().free(address());
    }
}
