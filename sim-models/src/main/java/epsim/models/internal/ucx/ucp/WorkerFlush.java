package epsim.models.internal.ucx.ucp;

import static epsim.models.internal.ucx.ucp.Request.COUNT;
import static epsim.models.internal.ucx.ucp.Request.NEXT_EP;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.CallbackQueue.Routine;
import epsim.models.internal.ucx.ucp.transport.Iface;
import epsim.models.internal.ucx.ucp.transport.Status;
import org.jspecify.annotations.Nullable;

/** Flushing a worker. Until its interfaces are idle, each progress call starts a flush on one more endpoint. */
@Upstream(file = "src/ucp/rma/flush.c")
final class WorkerFlush {
    private WorkerFlush() {}

    @Upstream("ucp_worker_flush_nbx")
    static long flush(Worker worker) {
        worker.enter();
        long result = start(worker);
        worker.leave();
        return result;
    }

    @Upstream("ucp_worker_flush_nbx_internal")
    private static long start(Worker worker) {
        if (isIdle(worker)) {
            return Status.OK.asPointer();
        }
        Request request = Request.take(worker, Request.Kind.WORKER_FLUSH, 0, 0);
        if (request == null) {
            return Status.NO_MEMORY.asPointer();
        }
        // The walk over the endpoints counts as one part, and each endpoint's flush as another.
        request.set(COUNT, 1);
        pointAt(request, worker.sim.heap().lists().next(worker.at(Worker.ALL_EPS)));
        worker.callbacks.add(Routine.WORKER_FLUSH, request.address());
        return request.address();
    }

    @Upstream("ucp_worker_flush_check")
    private static boolean isIdle(Worker worker) {
        if (worker.get(Worker.FLUSH_OPS_COUNT) != 0) {
            return false;
        }
        for (Iface iface : worker.ifaces) {
            if (iface.flush() != Status.OK) {
                return false;
            }
        }
        return true;
    }

    @Upstream("ucp_worker_flush_progress")
    static void progress(Request request) {
        Worker worker = request.worker;
        boolean visits = worker.version.workerFlushVisitsEndpoints();
        boolean atEnd = isAtEnd(request);
        if (isIdle(worker) || (visits && atEnd && worker.get(Worker.FLUSH_OPS_COUNT) == 0)) {
            completeOne(request, true);
        } else if (visits && !atEnd && worker.settings.flushWorkerEndpoints()) {
            Ep ep = moveCursor(request, worker.sim.heap().lists().next(request.get(NEXT_EP)));
            if (ep != null
                    && EpFlush.start(ep, Request.Kind.FLUSH_FOR_WORKER, Request.RELEASED, request.address()) > 0) {
                request.add(COUNT, 1);
            }
        }
    }

    @Upstream("ucp_worker_flush_ep_flushed_cb")
    static void endpointFlushed(Request request) {
        completeOne(new Request(request.worker, request.get(Request.PARENT)), false);
        request.put();
    }

    @Upstream("ucp_worker_flush_complete_one")
    private static void completeOne(Request request, boolean walkEnded) {
        boolean complete = request.add(COUNT, -1) == 0;
        if (complete || walkEnded) {
            request.worker.callbacks.remove(Routine.WORKER_FLUSH, request.address());
        }
        if (complete) {
            if (request.worker.version.flushCursorHoldsReference() && !isAtEnd(request)) {
                moveCursor(request, request.worker.at(Worker.ALL_EPS));
            }
            request.complete(Status.OK);
        }
    }

    /** Returns the endpoint that the cursor leaves, or null if the cursor held the last reference to it. */
    @CanIgnoreReturnValue
    private static @Nullable Ep moveCursor(Request request, long node) {
        Ep current = endpointAt(request, request.get(NEXT_EP));
        pointAt(request, node);
        return request.worker.version.flushCursorHoldsReference() && current.removeReference() ? null : current;
    }

    private static void pointAt(Request request, long node) {
        request.set(NEXT_EP, node);
        if (!isAtEnd(request)) {
            request.worker.sim.note(() -> "the worker flush will visit " + endpointAt(request, node) + " next");
            if (request.worker.version.flushCursorHoldsReference()) {
                endpointAt(request, node).addReference();
            }
        }
    }

    private static boolean isAtEnd(Request request) {
        return request.get(NEXT_EP) == request.worker.at(Worker.ALL_EPS);
    }

    private static Ep endpointAt(Request request, long node) {
        return Ep.ofExtension(request.worker.sim.heap(), Ep.LIST.containerOf(node));
    }
}
