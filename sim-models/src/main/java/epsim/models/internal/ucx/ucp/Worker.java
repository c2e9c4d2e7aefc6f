package epsim.models.internal.ucx.ucp;

import epsim.core.Channel;
import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Mutex;
import epsim.core.Pointer;
import epsim.core.Sim;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.transport.Iface;
import epsim.models.internal.ucx.ucp.transport.Memtrack;
import epsim.models.internal.ucx.ucp.transport.RcIface;
import epsim.models.internal.ucx.ucp.transport.Status;
import epsim.models.internal.ucx.ucp.transport.TcpIface;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code ucp_worker_t}: its interfaces, pools and list of endpoints, and progress. */
@Upstream(file = "src/ucp/core/ucp_worker.c")
final class Worker extends Pointer {
    private static final Struct WORKER = Struct.named("ucp_worker_t");
    private static final Field IFACES = WORKER.field("ifaces");
    private static final Field LOCK = WORKER.field("async");
    static final Field FLUSH_OPS_COUNT = WORKER.field("flush_ops_count");
    static final Field DISCARD_DISABLED = WORKER.field("flags");
    static final Field ALL_EPS = WORKER.listNode("all_eps");

    final Sim sim;
    final UcpVersion version;
    final Settings settings;
    final List<Iface> ifaces = new ArrayList<>();
    final CallbackQueue callbacks;
    final Receiving receiving;
    final GrowingPool requests;
    final GrowingPool extensions;

    /** {@code discard_uct_ep_hash}: the requests that own a lane which is being discarded. */
    final Channel<Request> discarding;

    private final @Nullable Mutex lock;

    private Worker(Context context, long address, boolean multiThreaded, String name) {
        super(context.sim.heap(), address);
        sim = context.sim;
        version = context.version;
        settings = context.settings;
        callbacks = new CallbackQueue(sim, version.immediate());
        requests = new GrowingPool(sim, "ucp_requests", Request.SIZE);
        extensions = new GrowingPool(sim, "ep_alloc", Ep.EXTENSION_SIZE);
        receiving = new Receiving(this);
        discarding = sim.channel();
        lock = multiThreaded ? sim.spinlock(name + ".async", at(LOCK)) : null;
    }

    /** Returns null if memory runs out. */
    @Upstream("ucp_worker_create")
    static @Nullable Worker create(Context context, boolean multiThreaded, String name) {
        Heap heap = context.sim.heap();
        long address = Memtrack.calloc(heap, WORKER.size(), "ucp worker");
        if (address == 0) {
            return null;
        }
        heap.rename(address, () -> name);
        Worker worker = new Worker(context, address, multiThreaded, name);
        heap.attach(address, worker);
        heap.lists().initHead(address, ALL_EPS);
        if (!worker.openIfaces()) {
            Memtrack.free(heap, address);
            return null;
        }
        return worker;
    }

    @Upstream("ucp_worker_add_resource_ifaces")
    private boolean openIfaces() {
        set(IFACES, Memtrack.calloc(heap, 8L * settings.lanes(), "ucp ifaces array"));
        if (get(IFACES) == 0) {
            return false;
        }
        Upcalls upcalls = new Upcalls(this);
        TcpIface.Config tcp = new TcpIface.Config(
                settings.sendQueue(),
                settings.txMaxBuffers(),
                version.dispatchStops(),
                version.tcpDestroyCompletesPuts(),
                version.immediate());
        for (int lane = 0; lane < settings.lanes(); lane++) {
            ifaces.add(
                    version.inPlace()
                            ? new RcIface(sim, settings.sendQueue(), upcalls)
                            : new TcpIface(sim, tcp, upcalls));
        }
        return true;
    }

    /** {@code UCP_WORKER_THREAD_CS_ENTER_CONDITIONAL}. The real lock is recursive; only API calls take this one. */
    void enter() {
        if (lock != null) {
            lock.lock();
        }
    }

    void leave() {
        if (lock != null) {
            lock.unlock();
        }
    }

    @Upstream("ucp_worker_progress")
    void progress() {
        enter();
        sim.preempt();
        progressTransports();
        leave();
    }

    @Upstream(value = "uct_worker_progress", file = "src/uct/api/uct.h")
    private void progressTransports() {
        dispatch();
    }

    @Upstream(value = "ucs_callbackq_dispatch", file = "src/ucs/datastruct/callbackq.h")
    private void dispatch() {
        for (Iface iface : ifaces) {
            iface.progress();
        }
        receiving.progress();
        callbacks.dispatch(this::call);
    }

    private void call(CallbackQueue.Entry entry) {
        long argument = entry.argument();
        switch (entry.callback()) {
            case WORKER_FLUSH -> WorkerFlush.progress(new Request(this, argument));
            case RESUME_FLUSH -> EpFlush.resume(new Request(this, argument));
            case DISCONNECT -> Closing.disconnectLater(new Request(this, argument));
            case HANDLE_ERROR -> Failures.handleLater(this, argument);
            case DISCARD -> Discarding.progress(new Request(this, argument));
            case DESTROY_DISCARDED -> Discarding.destroyLane(new Request(this, argument));
        }
    }

    @Upstream("ucp_worker_destroy")
    void destroy() {
        enter();
        Discarding.cleanup(this);
        destroyEndpoints();
        leave();
        receiving.cleanup();
        requests.cleanup();
        for (Iface iface : ifaces) {
            iface.close();
        }
        Memtrack.free(heap, get(IFACES));
        extensions.cleanup();
        Memtrack.free(heap, address());
    }

    @Upstream("ucp_worker_destroy_eps")
    private void destroyEndpoints() {
        heap.lists().walkSafe(at(ALL_EPS), Ep.LIST, extension -> {
            Ep ep = Ep.ofExtension(heap, extension);
            if (version.discardDestroysLater() && !version.inPlace()) {
                ep.purgeLanes(Status.CANCELED);
            }
            Closing.disconnected(ep, true);
            return true;
        });
    }
}
