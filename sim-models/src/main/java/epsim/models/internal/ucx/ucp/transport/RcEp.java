package epsim.models.internal.ucx.ucp.transport;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Field;
import epsim.core.Pointer;
import epsim.core.Struct;
import epsim.core.Upstream;
import java.util.function.LongConsumer;

/** {@code uct_rc_verbs_ep_t}. After a failure the same block is a stub on which every operation fails. */
@Upstream(file = "src/uct/ib/rc/verbs/rc_verbs_ep.c")
final class RcEp extends Pointer implements Lane {
    private static final Struct EP = Struct.named("uct_rc_verbs_ep_t");
    private static final Field FAILED_IFACE = EP.field("iface");
    private static final Field TXCNT_PI = EP.field("txcnt.pi");
    private static final Field TXCNT_CI = EP.field("txcnt.ci");
    private static final Field ARB_GROUP = EP.listNode("arb_group");
    private static final Field OUTSTANDING = EP.listNode("txqp.outstanding");
    static final long SIZE = EP.size();

    private static final String BASE = "src/uct/ib/rc/base/rc_ep.c";

    private final RcIface iface;
    private final PeerStream queuePair;
    private final LinkedQueue pending;
    private final CompletionWaiters outstanding;

    RcEp(RcIface iface, long address, PeerStream queuePair) {
        super(iface.sim.heap(), address);
        this.iface = iface;
        this.queuePair = queuePair;
        pending = new LinkedQueue(iface.sim, address, ARB_GROUP);
        outstanding = new CompletionWaiters(
                heap, new LinkedQueue(iface.sim, address, OUTSTANDING), iface.callbacks, heap::free);
    }

    @Override
    @Upstream("uct_rc_verbs_ep_am_bcopy")
    public UcsStatus amBcopy() {
        return post();
    }

    @Override
    public UcsStatus amBcopyRequest(long id) {
        throw new IllegalStateException("rc reads and writes by RDMA");
    }

    @Override
    public UcsStatus check() {
        throw new IllegalStateException("the releases that run on rc have no keepalive");
    }

    @Override
    @Upstream("uct_rc_verbs_ep_put_zcopy")
    public UcsStatus putZcopy(long completion) {
        UcsStatus status = post();
        return status == UcsStatus.OK ? awaitLastSend(completion) : status;
    }

    @Override
    @Upstream("uct_rc_verbs_ep_flush")
    public UcsStatus flush(boolean cancel, long completion) {
        if (cancel && !hasFailed()) {
            pendingPurge(dropped -> {});
            handleFailure(UcsStatus.CANCELED);
            return UcsStatus.OK;
        }
        UcsStatus status = checkResources();
        return status != UcsStatus.OK || get(TXCNT_PI) == get(TXCNT_CI) ? status : awaitLastSend(completion);
    }

    @Override
    @Upstream(value = "uct_rc_ep_pending_add", file = BASE)
    public boolean pendingAdd(long request) {
        boolean full = checkResources() == UcsStatus.NO_RESOURCE;
        if (full) {
            pending.push(request);
        }
        return full;
    }

    @Override
    @Upstream(value = "uct_rc_ep_pending_purge", file = BASE)
    public void pendingPurge(LongConsumer callback) {
        pending.purge(callback);
    }

    @Override
    @Upstream("uct_rc_verbs_ep_t_delete")
    public void destroy() {
        pendingPurge(dropped -> {});
        iface.endpoints.removeIf(this::equals);
        txqpPurgeOutstanding(UcsStatus.CANCELED);
        Memtrack.free(heap, get(FAILED_IFACE));
        Memtrack.free(heap, address());
    }

    /** Takes the successful completions of the queue pair, and says whether there were any. */
    boolean pollCompletions() {
        boolean any = false;
        for (Long done = queuePair.takeAcknowledgement(); done != null; done = queuePair.takeAcknowledgement()) {
            any = true;
            set(TXCNT_CI, done);
            outstanding.completeUpTo(done, UcsStatus.OK);
        }
        return any;
    }

    boolean hasErrorCompletion() {
        return queuePair.isBroken();
    }

    @Upstream(value = "uct_rc_ep_process_pending", file = BASE)
    void processPending() {
        while (!pending.isEmpty()) {
            long request = pending.pull();
            if (iface.callbacks.sendPending(request) != UcsStatus.OK) {
                pending.pushHead(request);
                return;
            }
        }
    }

    @CanIgnoreReturnValue
    @Upstream("uct_rc_verbs_ep_handle_failure")
    UcsStatus handleFailure(UcsStatus status) {
        set(TXCNT_CI, get(TXCNT_PI));
        txqpPurgeOutstanding(status);
        return setEpFailed(status);
    }

    /** The pending requests stay queued, for UCP to purge. */
    @Upstream(value = "uct_set_ep_failed", file = "src/uct/base/uct_iface.c")
    private UcsStatus setEpFailed(UcsStatus status) {
        long failedIface = Memtrack.malloc(heap, 8, "failed iface");
        if (failedIface == 0) {
            return status;
        }
        iface.endpoints.removeIf(this::equals);
        set(FAILED_IFACE, failedIface);
        return iface.callbacks.handleError(this, status);
    }

    @Upstream(value = "uct_rc_txqp_purge_outstanding", file = BASE)
    private void txqpPurgeOutstanding(UcsStatus status) {
        outstanding.completeAll(status);
    }

    private UcsStatus post() {
        UcsStatus status = checkResources();
        if (status == UcsStatus.OK) {
            queuePair.transmit(add(TXCNT_PI, 1));
        }
        return status;
    }

    private UcsStatus awaitLastSend(long completion) {
        if (completion != 0) {
            outstanding.add(heap.malloc(CompletionWaiters.SIZE, "rc send op"), get(TXCNT_PI), completion);
        }
        return UcsStatus.INPROGRESS;
    }

    private UcsStatus checkResources() {
        if (hasFailed()) {
            return UcsStatus.ENDPOINT_TIMEOUT;
        }
        return get(TXCNT_PI) - get(TXCNT_CI) < iface.queueLength ? UcsStatus.OK : UcsStatus.NO_RESOURCE;
    }

    private boolean hasFailed() {
        return get(FAILED_IFACE) != 0;
    }
}
