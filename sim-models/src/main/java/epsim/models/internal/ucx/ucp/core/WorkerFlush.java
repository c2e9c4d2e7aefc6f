package epsim.models.internal.ucx.ucp.core;

import static epsim.models.internal.ucx.ucp.core.UcpRequest.COMP_COUNT;
import static epsim.models.internal.ucx.ucp.core.UcpRequest.NEXT_EP;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.core.CallbackQueue.Routine;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;
import epsim.models.internal.ucx.ucp.transport.UctIface;
import org.jspecify.annotations.Nullable;

/** Flushing a worker. Until its interfaces are idle, each progress call starts a flush on one more endpoint. */
@Upstream(file = "src/ucp/rma/flush.c")
public final class WorkerFlush {
    private WorkerFlush() {}

    @Upstream("ucp_worker_flush_nbx")
    public static long flushNbx(UcpWorker worker) {
        worker.csEnter();
        long result = flushNbxInternal(worker);
        worker.csExit();
        return result;
    }

    @Upstream("ucp_worker_flush_nbx_internal")
    private static long flushNbxInternal(UcpWorker worker) {
        if (worker.get(UcpWorker.FLUSH_OPS_COUNT) == 0 && flushCheck(worker)) {
            return UcsStatus.OK.asPointer();
        }
        UcpRequest request = UcpRequest.allocate(worker, UcpRequest.Kind.WORKER_FLUSH, 0, 0);
        if (request == null) {
            return UcsStatus.NO_MEMORY.asPointer();
        }
        // The walk over the endpoints counts as one part, and each endpoint's flush as another.
        request.set(COMP_COUNT, 1);
        pointAt(request, worker.sim.heap().lists().next(worker.at(UcpWorker.ALL_EPS)));
        worker.progressQ.add(Routine.WORKER_FLUSH_PROGRESS, request.address());
        return request.address();
    }

    @Upstream("ucp_worker_flush_check")
    private static boolean flushCheck(UcpWorker worker) {

        for (UctIface iface : worker.ifaces) {
            if (iface.flush() != UcsStatus.OK) {
                return false;
            }
        }
        return true;
    }

    @Upstream("ucp_worker_flush_progress")
    static void progress(UcpRequest request) {
        UcpWorker worker = request.worker;
        boolean visits = worker.version.has(UcpFix.WORKER_FLUSH_VISITS_ENDPOINTS);
        boolean atEnd = isAtEnd(request);
        if (worker.get(UcpWorker.FLUSH_OPS_COUNT) == 0 && (flushCheck(worker) || (visits && atEnd))) {
            completeOne(request, true);
        } else if (visits && !atEnd && worker.config.flushWorkerEps()) {
            UcpEp ep = setNextEp(request, worker.sim.heap().lists().next(request.get(NEXT_EP)));
            if (ep != null
                    && EpFlush.flushInternal(
                                    ep, UcpRequest.Kind.FLUSH_FOR_WORKER, UcpRequest.RELEASED, request.address())
                            > 0) {
                request.add(COMP_COUNT, 1);
            }
        }
    }

    @Upstream("ucp_worker_flush_ep_flushed_cb")
    static void epFlushedCb(UcpRequest request) {
        completeOne(new UcpRequest(request.worker, request.get(UcpRequest.SUPER_REQ)), false);
        request.put();
    }

    @Upstream("ucp_worker_flush_complete_one")
    private static void completeOne(UcpRequest request, boolean forceProgressUnreg) {
        boolean complete = request.add(COMP_COUNT, -1) == 0;
        if (complete || forceProgressUnreg) {
            request.worker.progressQ.remove(Routine.WORKER_FLUSH_PROGRESS, request.address());
        }
        if (complete) {
            if (request.worker.version.has(UcpFix.UCP_WORKER_FLUSH_FREED_EP) && !isAtEnd(request)) {
                setNextEp(request, request.worker.at(UcpWorker.ALL_EPS));
            }
            request.completeSend(UcsStatus.OK);
        }
    }

    /** Returns the endpoint that the cursor leaves, or null if the cursor held the last reference to it. */
    @CanIgnoreReturnValue
    private static @Nullable UcpEp setNextEp(UcpRequest request, long node) {
        UcpEp current = endpointAt(request, request.get(NEXT_EP));
        pointAt(request, node);
        return request.worker.version.has(UcpFix.UCP_WORKER_FLUSH_FREED_EP) && current.refcountRemove()
                ? null
                : current;
    }

    private static void pointAt(UcpRequest request, long node) {
        request.set(NEXT_EP, node);
        if (!isAtEnd(request)) {
            request.worker.sim.note(() -> "the worker flush will visit " + endpointAt(request, node) + " next");
            if (request.worker.version.has(UcpFix.UCP_WORKER_FLUSH_FREED_EP)) {
                endpointAt(request, node).refcountAdd();
            }
        }
    }

    private static boolean isAtEnd(UcpRequest request) {
        return request.get(NEXT_EP) == request.worker.at(UcpWorker.ALL_EPS);
    }

    private static UcpEp endpointAt(UcpRequest request, long node) {
        return UcpEp.fromExt(request.worker.sim.heap(), UcpEp.EP_LIST.containerOf(node));
    }
}
