package epsim.models.internal.libfabric.efa.direct;

import epsim.core.Field;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.fabric.Endpoint;
import epsim.models.fabric.Errno;
import epsim.models.fabric.Opened;
import epsim.models.fabric.Transfer;
import epsim.models.fabric.TransmitFlag;
import epsim.models.internal.libfabric.efa.BaseEp;
import epsim.models.internal.libfabric.efa.EfaAv;
import epsim.models.internal.libfabric.efa.EfaBaseEp;
import epsim.models.internal.libfabric.efa.EfaCntr;
import epsim.models.internal.libfabric.efa.EfaFix;
import epsim.models.internal.libfabric.ofi.OfiLock;
import epsim.models.internal.libfabric.util.Allocation;
import java.util.Set;

/** An {@code efa_base_ep} that is an endpoint by itself. */
@Upstream(file = "prov/efa/src/efa_ep.c")
final class DirectEp extends EfaBaseEp {
    /** The device's {@code inline_buf_size}. */
    static final long INLINE_BYTES = 32;

    private static final Struct EP = EfaBaseEp.extend("efa_base_ep");
    static final Field OPE_POOL = EP.field("efa_direct_ope_pool");
    static final Field OPE_LIST = EP.listNode("efa_direct_ope_list");

    final DirectFabric fabric;
    final DataPath dataPath;

    private DirectEp(DirectDomain domain, long address, String name) {
        super(domain, address, name);
        fabric = domain.fabric;
        dataPath = fabric.usesRings() ? new RingQueues(this) : new VerbsQueues(this);
    }

    @Upstream("efa_ep_open")
    static Opened<Endpoint> open(DirectDomain domain, String name) {
        return Allocation.opened(Allocation.<Endpoint>create(domain.efa.heap, EP, name, "efa_ep_open", address -> {
            DirectEp ep = new DirectEp(domain, address, name);
            return ep.constructOrDestruct() ? ep : null;
        }));
    }

    /** Unlike an RDM endpoint, this one has always undone a construction that failed. */
    private boolean constructOrDestruct() {
        boolean constructed = construct();
        if (!constructed && !efa.has(EfaFix.FAILED_CONSTRUCT_CLOSES_UTIL_EP)) {
            closeUtilEp();
            BaseEp.destruct(this);
        }
        return constructed;
    }

    @Override
    @Upstream("efa_ep_enable")
    public int enable() {
        if (txCq() == null || rxCq() == null) {
            return Errno.ENOCQ.result();
        }
        int result = BaseEp.createAndEnableQp(this);
        if (result != 0) {
            return result;
        }
        if (!fabric.has(EfaDirectFix.NO_DIRECT_SELF_AH)) {
            set(SELF_AH, domain().addressHandles.alloc());
        }
        if (!EfaCntr.joinPollLists(this)) {
            BaseEp.destructQp(this);
            return Errno.ENOMEM.result();
        }
        if (fabric.tracksOpes() && !DirectOpe.createPool(this)) {
            return Errno.ENOMEM.result();
        }
        publish();
        return 0;
    }

    @Override
    protected int qpCreated(long qp) {
        return dataPath.initialize(qp);
    }

    @Override
    protected void qpEnabled(long qp) {
        dataPath.enable(qp);
    }

    @Override
    protected void beforeQpDestruct(long qp) {
        distinctCqs(DirectCq.class).forEach(cq -> cq.poll.beforeQpDestruct(qp));
    }

    @Override
    protected void qpDestroyed(long qp) {
        dataPath.finish(qp);
    }

    /** The endpoint lets go of its CQs, counters, AV and domain first, and goes on using them. */
    @Override
    @Upstream("efa_ep_close")
    public int close() {
        boolean leavesLast = fabric.has(EfaDirectFix.DIRECT_CLOSE_LEAVES_LAST);
        if (!leavesLast) {
            closeUtilEp();
        }
        EfaCntr.leavePollLists(this);
        releaseSelfAh();
        BaseEp.destruct(this);
        if (efa.has(EfaFix.DRAIN_AFTER_QP_DESTROY) && !efa.has(EfaFix.QP_LIFECYCLE_LOCK)) {
            BaseEp.flushCq(this);
        }
        DirectOpe.destroyPool(this);
        if (leavesLast) {
            closeUtilEp();
        }
        heap.free(address());
        return 0;
    }

    @Override
    public int send(Transfer transfer) {
        return send(transfer, Set.of());
    }

    /** A send completes when the peer's device has it, so {@code FI_DELIVERY_COMPLETE} changes nothing. */
    @Override
    public int send(Transfer transfer, Set<TransmitFlag> flags) {
        return DirectPost.send(this, transfer);
    }

    @Override
    public int receive(Transfer transfer) {
        return DirectPost.receive(this, transfer);
    }

    @Override
    public int read(Transfer transfer) {
        return DirectPost.read(this, transfer);
    }

    @Override
    public int write(Transfer transfer, Set<TransmitFlag> flags) {
        return DirectPost.write(this, transfer, flags.contains(TransmitFlag.REMOTE_DATA));
    }

    @Override
    public long injectSize() {
        return INLINE_BYTES;
    }

    /** {@code fi_inject_write} is refused, but for an empty write from 2.6.0. */
    @Override
    public long injectWriteSize() {
        return -1;
    }

    /** {@code fi_no_cancel}. */
    @Override
    public int cancel(long context) {
        touch();
        return Errno.ENOSYS.result();
    }

    /** Upstream looks addresses up without a lock, and our own fix takes the AV's. */
    OfiLock lookupLock() {
        return fabric.has(EfaDirectFix.ADDRESS_LOOKUPS_LOCKED)
                ? boundAv(EfaAv.class).lock()
                : OfiLock.NONE;
    }

    /** {@code efa_av_addr_to_conn}: NULL if the address is not in use. */
    long connOf(long address) {
        OfiLock lock = lookupLock();
        lock.lock();
        long conn = boundAv(EfaAv.class).rawAddress(address);
        lock.unlock();
        return conn;
    }

    @Override
    public boolean isDirect() {
        return true;
    }
}
