package epsim.models.internal.ucx.ucp.core;

import epsim.core.Channel;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Mutex;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.SimThread;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpConfig;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.config.UcpVersion;
import epsim.models.internal.ucx.ucp.transport.Memtrack;
import epsim.models.internal.ucx.ucp.transport.RcIface;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;
import epsim.models.internal.ucx.ucp.transport.UctIface;
import epsim.models.internal.ucx.ucp.transport.UctTcpIface;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ucp_worker_t}: its interfaces, pools and list of endpoints, and progress. */
@Upstream(file = "src/ucp/core/ucp_worker.c")
public final class UcpWorker extends Pointer {
    private static final Struct WORKER = Struct.named("ucp_worker_t");
    private static final Field IFACES = WORKER.field("ifaces");
    private static final Field ASYNC = WORKER.field("async");
    static final Field FLUSH_OPS_COUNT = WORKER.field("flush_ops_count");
    static final Field DISCARD_DISABLED = WORKER.field("flags");
    static final Field ALL_EPS = WORKER.listNode("all_eps");
    static final Field UNEXPECTED = WORKER.listNode("tm.unexpected.all");
    static final Field AM_CBS = WORKER.field("am.cbs.buffer");
    static final Field AM_CBS_LENGTH = WORKER.field("am.cbs.length");
    static final Field AM_CBS_CAPACITY = WORKER.field("am.cbs.capacity");
    static final Field KEEPALIVE_ITER = WORKER.field("keepalive.iter");
    static final Field KEEPALIVE_EP_COUNT = WORKER.field("keepalive.ep_count");
    static final Field LAST_REQUEST_ID = WORKER.field("request_map.next_id");

    final Sim sim;
    final UcpVersion version;
    final UcpConfig config;
    final List<UctIface> ifaces = new ArrayList<>();
    final CallbackQueue progressQ;
    public final TagMatch tm;
    public final AmReceive am;
    final Keepalive keepalive;
    final Descriptors descriptors;
    /** {@code request_map}: the gets that a reply can find. */
    final Channel<UcpRequest> requestMap;

    final Mpool reqMp;
    final Mpool epAlloc;

    /** {@code discard_uct_ep_hash}: the requests that own a lane which is being discarded. */
    final Channel<UcpRequest> discardUctEpHash;

    private final Mutex async;
    private final boolean multiThreaded;
    /** A thread only asks whether it is the holder itself, which no other can change, so these are not tracked. */
    private @Nullable SimThread asyncHolder;

    private int asyncDepth;

    private UcpWorker(UcpContext context, long address, boolean multiThreaded, String name) {
        super(context.sim.heap(), address);
        sim = context.sim;
        version = context.version;
        config = context.config;
        progressQ = new CallbackQueue(sim, version);
        reqMp = new Mpool(sim, "ucp_requests", UcpRequest.SIZE);
        epAlloc = new Mpool(sim, "ep_alloc", UcpEp.EXT_SIZE);
        tm = new TagMatch(this);
        am = new AmReceive(this);
        keepalive = new Keepalive(this);
        descriptors = new Descriptors(this);
        requestMap = sim.channel();
        discardUctEpHash = sim.channel();
        async = sim.spinlock(name + ".async", at(ASYNC));
        this.multiThreaded = multiThreaded;
    }

    /** Returns null if memory runs out. */
    @Upstream("ucp_worker_create")
    public static @Nullable UcpWorker create(UcpContext context, boolean multiThreaded, String name) {
        Heap heap = context.sim.heap();
        long address = Memtrack.calloc(heap, WORKER.size(), "ucp worker");
        if (address == 0) {
            return null;
        }
        heap.rename(address, () -> name);
        UcpWorker worker = new UcpWorker(context, address, multiThreaded, name);
        heap.attach(address, worker);
        heap.lists().initHead(address, ALL_EPS);
        heap.lists().initHead(address, UNEXPECTED);
        worker.set(KEEPALIVE_ITER, worker.at(ALL_EPS));
        if (!worker.addResourceIfaces()) {
            Memtrack.free(heap, address);
            return null;
        }
        return worker;
    }

    @Upstream("ucp_worker_add_resource_ifaces")
    private boolean addResourceIfaces() {
        set(IFACES, Memtrack.calloc(heap, 8L * config.lanes(), "ucp ifaces array"));
        if (get(IFACES) == 0) {
            return false;
        }
        Upcalls upcalls = new Upcalls(this);
        for (int lane = 0; lane < config.lanes(); lane++) {
            ifaces.add(
                    version.inPlace()
                            ? new RcIface(sim, config.sendQueue(), upcalls)
                            : new UctTcpIface(sim, version, config, upcalls));
        }
        return true;
    }

    /** {@code UCS_ASYNC_BLOCK}, in every thread mode. It is recursive, so a callback may call the worker. */
    void asyncBlock() {
        if (!sim.currentThread().equals(asyncHolder)) {
            async.lock();
            asyncHolder = sim.currentThread();
        }
        asyncDepth++;
    }

    void asyncUnblock() {
        if (--asyncDepth == 0) {
            asyncHolder = null;
            async.unlock();
        }
    }

    /** {@code UCP_WORKER_THREAD_CS_ENTER_CONDITIONAL}: the same lock, in mode MULTI only. */
    void csEnter() {
        if (multiThreaded) {
            asyncBlock();
        }
    }

    void csExit() {
        if (multiThreaded) {
            asyncUnblock();
        }
    }

    @Upstream("ucp_worker_progress")
    public void progress() {
        csEnter();
        sim.preempt();
        uctWorkerProgress();
        csExit();
    }

    @Upstream(value = "uct_worker_progress", file = "src/uct/api/uct.h")
    private void uctWorkerProgress() {
        callbackqDispatch();
    }

    @Upstream(value = "ucs_callbackq_dispatch", file = "src/ucs/datastruct/callbackq.h")
    private void callbackqDispatch() {
        for (UctIface iface : ifaces) {
            iface.progress();
        }
        tm.progress();
        am.progress();
        keepalive.progress();
        progressQ.dispatch(this::call);
    }

    private void call(CallbackQueue.Entry entry) {
        long argument = entry.argument();
        switch (entry.callback()) {
            case WORKER_FLUSH_PROGRESS -> WorkerFlush.progress(new UcpRequest(this, argument));
            case FLUSH_RESUME_SLOW_PATH -> EpFlush.resumeSlowPathCallback(new UcpRequest(this, argument));
            case LOCAL_DISCONNECT_PROGRESS -> EpClose.localDisconnectProgress(new UcpRequest(this, argument));
            case ERR_HANDLE_PROGRESS -> LaneErrors.errHandleProgress(this, argument);
            case DISCARD_PROGRESS -> LaneDiscard.progress(new UcpRequest(this, argument));
            case DISCARD_DESTROY_PROGRESS -> LaneDiscard.destroyProgress(new UcpRequest(this, argument));
        }
    }

    @Upstream("ucp_worker_destroy")
    public void destroy() {
        asyncBlock();
        if (version.has(UcpFix.EP_LISTED_UNTIL_DESTROYED)) {
            LaneDiscard.cleanup(this);
            destroyEps();
        } else {
            destroyEps();
            LaneDiscard.cleanup(this);
        }
        am.cleanup();
        asyncUnblock();
        tm.cleanup();
        descriptors.cleanup();
        reqMp.cleanup();
        for (UctIface iface : ifaces) {
            iface.close();
        }
        Memtrack.free(heap, get(IFACES));
        epAlloc.cleanupEmpty();
        Memtrack.free(heap, address());
    }

    @Upstream("ucp_worker_destroy_eps")
    private void destroyEps() {
        heap.lists().walkSafe(at(ALL_EPS), UcpEp.EP_LIST, extension -> {
            UcpEp ep = UcpEp.fromExt(heap, extension);
            if (version.has(UcpFix.DISCARD_DESTROYS_LATER) && !version.inPlace()) {
                ep.purgeLanes(UcsStatus.CANCELED);
            }
            EpClose.disconnected(ep, true);
            return true;
        });
    }
}
