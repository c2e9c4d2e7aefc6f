package epsim.models.internal.libfabric.efa;

import com.google.common.collect.ImmutableList;
import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Opened;
import epsim.models.fabric.Peek;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.util.UtilAv;
import epsim.models.internal.libfabric.util.UtilSrx;
import java.util.List;
import java.util.Set;

/** {@code efa_rdm_ep}. Its sends are in {@link RdmMsg}, and its close is in {@link EpClose}. */
@Upstream(file = "prov/efa/src/rdm/efa_rdm_ep_fiops.c")
final class EfaRdmEp extends EfaBaseEp {
    /** {@code SHM_MAX_INJECT_SIZE}. */
    private static final long INJECT_SIZE = 4096;

    private static final long PKE_VEC_SIZE = 8192L * Long.BYTES;

    private static final Struct EP = EfaBaseEp.extend("efa_rdm_ep");
    static final Field PEER_SRX_EP = EP.field("peer_srx_ep");
    static final Field PKE_VEC = EP.field("pke_vec");
    static final Field CTRL_LOCK = EP.field("ctrl_lock");
    static final Field OUTSTANDING_TX_OPS = EP.field("efa_outstanding_tx_ops");
    static final Field RNR_QUEUED_PKT_CNT = EP.field("efa_rnr_queued_pkt_cnt");
    static final Field RX_PKTS_POSTED = EP.field("efa_rx_pkts_posted");
    static final Field RX_PKTS_TO_POST = EP.field("efa_rx_pkts_to_post");
    static final Field QUEUED_BEFORE_HANDSHAKE_CNT = EP.field("ope_queued_before_handshake_cnt");
    static final Field POSTED_ACK_LIST = EP.listNode("ope_posted_ack_list");
    static final Field TXE_LIST = EP.listNode("txe_list");
    static final Field RXE_LIST = EP.listNode("rxe_list");
    static final Field PEER_LIST = EP.listNode("ep_peer_list");
    static final Field REMOVED_PEERS = EP.listNode("removed_peers");
    private static final Field POLL_LIST_REFS = EP.field("poll_list_refs");
    private static final WorkLists.Layout WORK_LISTS = WorkLists.Layout.in(EP);
    static final Field PROGRESS_EP_ENTRY = EP.listNode("progress_ep_entry");
    static final Field NEEDS_PROGRESS = EP.field("needs_progress");

    final BufferPools pools;
    final PeerMap peers;

    private final EfaDomain domain;
    private final WorkLists work;

    private EfaRdmEp(EfaDomain domain, long address, String name, BufferPools pools) {
        super(domain, address, name);
        this.domain = domain;
        this.pools = pools;
        peers = new PeerMap(this, domain);
        work = efa.has(EfaFix.LISTS_PER_ENDPOINT) ? WORK_LISTS.init(dlist, address) : domain.work;
        dlist.initHead(address, POSTED_ACK_LIST);
        dlist.initHead(address, TXE_LIST);
        dlist.initHead(address, RXE_LIST);
        dlist.initHead(address, PEER_LIST);
        dlist.initHead(address, REMOVED_PEERS);
    }

    @Upstream("efa_rdm_ep_open")
    static Opened<Endpoint> open(EfaDomain domain, String name) {
        Efa efa = domain.efa;
        long address = efa.heap.tryCalloc(EP.size(), name, "efa_rdm_ep_open");
        BufferPools pools = address == 0 ? null : BufferPools.create(domain, name);
        if (pools != null) {
            long vector = efa.heap.tryCalloc(PKE_VEC_SIZE, "pke_vec", "efa_rdm_ep_open: pke_vec");
            if (vector != 0) {
                EfaRdmEp ep = new EfaRdmEp(domain, address, name, pools);
                ep.set(PKE_VEC, vector);
                if (ep.construct()) {
                    return Opened.ok(ep);
                }
                // Upstream constructs the base first, and so has neither of these yet.
                efa.heap.free(vector);
            }
            if (vector != 0 || efa.has(EfaFix.FAILED_OPEN_DESTROYS_POOLS)) {
                pools.destroy();
            }
        }
        efa.heap.free(address);
        return Opened.failed(Errno.ENOMEM);
    }

    @Override
    @Upstream("efa_rdm_ep_ctrl")
    public int enable() {
        if (txCq() == null || rxCq() == null) {
            return Errno.ENOCQ.result();
        }
        setPeerSrx(EfaRdmSrx.construct(this));
        if (get(PEER_SRX_EP) == 0) {
            return Errno.ENOMEM.result();
        }
        int result = BaseEp.createAndEnableQp(this);
        if (result != 0) {
            return result;
        }
        if (efa.has(EfaFix.SELF_AH_LOCK)) {
            OfiLock lock = efa.has(EfaFix.AV_WITHOUT_SRX_LOCK) ? domain.lock() : domain.srxLock;
            lock.lock();
            set(SELF_AH, domain.addressHandles.alloc());
            lock.unlock();
        } else {
            set(SELF_AH, domain.addressHandles.alloc());
        }
        if (!insertCqIbvCqPollList() || !EfaCntr.joinPollLists(this)) {
            if (efa.has(EfaFix.FAILED_ENABLE_LOCKS_DRAIN)) {
                domain.srxLock.lock();
                BaseEp.destructQp(this);
                domain.srxLock.unlock();
            } else {
                BaseEp.destructQp(this);
            }
            return Errno.ENOMEM.result();
        }
        // Upstream sets up its shm endpoint in here, which the model leaves out; the wait for the lock stays.
        domain.srxLock.lock();
        domain.srxLock.unlock();
        publish();
        return 0;
    }

    /** With our {@code insert-skips-missing-srx}, the pointer changes only while no insertion is following it. */
    void setPeerSrx(long srx) {
        UtilAv av = efa.has(EfaFix.INSERT_SKIPS_MISSING_SRX) ? av() : null;
        if (av == null) {
            set(PEER_SRX_EP, srx);
        } else {
            av.epListLock().lock();
            set(PEER_SRX_EP, srx);
            av.epListLock().unlock();
        }
    }

    /** A read of either CQ polls both device queues, because a send needs its CTS and a receive has to send one. */
    @Upstream("efa_rdm_ep_insert_cq_ibv_cq_poll_list")
    private boolean insertCqIbvCqPollList() {
        List<EfaRdmCq> cqs = distinctCqs();
        for (EfaRdmCq cq : cqs) {
            if (!joinPollList(cq, cq)) {
                return false;
            }
            for (EfaRdmCq other : cqs) {
                if (!other.equals(cq) && !joinPollList(cq, other)) {
                    return false;
                }
            }
            cq.requestScan();
        }
        return true;
    }

    private boolean joinPollList(EfaRdmCq reader, EfaRdmCq polled) {
        boolean joined = reader.pollList.insert(polled);
        if (joined && efa.has(EfaFix.POLL_LIST_COUNTS_ENDPOINTS)) {
            setBits(POLL_LIST_REFS, pollListBit(reader, polled));
        }
        return joined;
    }

    /** For our {@code poll-list-counts-endpoints}. An enable that failed may have joined only some of the lists. */
    boolean hasJoinedPollList(EfaRdmCq reader, EfaRdmCq polled) {
        return hasAny(POLL_LIST_REFS, pollListBit(reader, polled));
    }

    private int pollListBit(EfaRdmCq reader, EfaRdmCq polled) {
        List<EfaRdmCq> cqs = distinctCqs();
        return 1 << (2 * cqs.indexOf(reader) + cqs.indexOf(polled));
    }

    @Override
    public boolean isDirect() {
        return false;
    }

    @Override
    public boolean negotiatesDeliveryComplete() {
        return !efa.has(EfaFix.RECEIPTS_WITHOUT_HANDSHAKE);
    }

    @Override
    public long injectSize() {
        return Math.min(INJECT_SIZE, efa.settings.network().packetSize());
    }

    @Override
    public int send(Transfer transfer, Set<TransmitFlag> flags) {
        return RdmMsg.lookUpAndSend(this, transfer, flags);
    }

    @Override
    public int write(Transfer transfer, Set<TransmitFlag> flags) {
        return RdmRma.write(this, transfer, flags);
    }

    @Override
    public int read(Transfer transfer) {
        return RdmRma.read(this, transfer);
    }

    @Override
    public int send(Transfer transfer) {
        return transfer.tag().isPresent() ? RdmMsg.tsend(this, transfer) : RdmMsg.send(this, transfer);
    }

    @Override
    public int sendVector(Transfer transfer) {
        return transfer.tag().isPresent() ? RdmMsg.tsendv(this, transfer) : RdmMsg.sendv(this, transfer);
    }

    @Override
    @Upstream(value = "efa_rdm_msg_generic_recv", file = "prov/efa/src/rdm/efa_rdm_msg.c")
    public int receive(Transfer transfer) {
        return peerSrx().receive(transfer, transfer.address());
    }

    @Override
    @Upstream(value = "efa_rdm_msg_generic_recv", file = "prov/efa/src/rdm/efa_rdm_msg.c")
    public int receiveMany(Transfer transfer, long minimumFree) {
        return peerSrx().genericMrecv(transfer, transfer.address(), minimumFree);
    }

    @Override
    @Upstream(value = "efa_rdm_msg_generic_recv", file = "prov/efa/src/rdm/efa_rdm_msg.c")
    public int peek(Transfer transfer, Peek flags) {
        return peerSrx().peek(transfer, transfer.address(), flags);
    }

    @Override
    @Upstream("efa_rdm_ep_cancel")
    public int cancel(long context) {
        return peerSrx().cancel(context);
    }

    @Override
    public int close() {
        return EpClose.close(this);
    }

    RdmDomain rdmDomain() {
        return (RdmDomain) domain();
    }

    WorkLists work() {
        domain();
        return work;
    }

    UtilSrx peerSrx() {
        return heap.attached(get(PEER_SRX_EP), UtilSrx.class);
    }

    EfaRdmCq sendCq() {
        return boundCq(true, EfaRdmCq.class);
    }

    EfaRdmCq receiveCq() {
        return boundCq(false, EfaRdmCq.class);
    }

    /** The CQs that are bound, the one for sends first. */
    ImmutableList<EfaRdmCq> distinctCqs() {
        return distinctCqs(EfaRdmCq.class);
    }
}
