package epsim.models.internal.ucx.ucp;

import static epsim.models.internal.ucx.ucp.Request.CANCEL;
import static epsim.models.internal.ucx.ucp.Request.COUNT;
import static epsim.models.internal.ucx.ucp.Request.DISCARDED_LANE;
import static epsim.models.internal.ucx.ucp.Request.FLAGS;
import static epsim.models.internal.ucx.ucp.Request.USER_DATA;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.CallbackQueue.Routine;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.Status;

/** Discarding lanes: each is purged, flushed and destroyed by a request that holds a reference to the endpoint. */
@Upstream(file = "src/ucp/core/ucp_worker.c")
final class Discarding {
    private Discarding() {}

    @Upstream(value = "ucp_ep_discard_lanes", file = "src/ucp/core/ucp_ep.c")
    static void discardLanes(Ep ep, Status status) {
        Worker worker = ep.worker();
        if (!worker.version.immediate()) {
            for (Lane lane : ep.extractLanes(FailedLane.shared(worker))) {
                discard(ep, lane, status, CANCEL, 0);
            }
            return;
        }
        if (ep.hasAny(Ep.FLAGS, Ep.FAILED)) {
            return;
        }
        FailedLane stub = FailedLane.allocate(worker.sim.heap(), ep.laneCount(), status);
        if (stub == null) {
            ep.cleanupLanes();
            return;
        }
        int flushFlags = ep.hasAny(Ep.FLAGS, Ep.HANDLES_ERRORS) ? CANCEL : 0;
        for (Lane lane : ep.extractLanes(stub.address())) {
            if (discard(ep, lane, status, flushFlags, stub.address())) {
                stub.discardStarted();
            }
        }
        stub.discardEnded();
    }

    /** Returns whether the discard goes on after the call. */
    @CanIgnoreReturnValue
    @Upstream("ucp_worker_discard_uct_ep")
    private static boolean discard(Ep ep, Lane lane, Status status, int flushFlags, long stub) {
        Worker worker = ep.worker();
        lane.pendingPurge(Upcalls.failing(worker, status));
        Request request = lane instanceof FailedLane
                ? null
                : Request.take(worker, Request.Kind.DISCARD, ep.address(), Request.RELEASED | flushFlags);
        if (request == null) {
            return false;
        }
        ep.addReference();
        worker.add(Worker.FLUSH_OPS_COUNT, 1);
        request.set(DISCARDED_LANE, lane.address());
        request.set(USER_DATA, stub);
        worker.discarding.add(request);
        if (worker.get(Worker.DISCARD_DISABLED) != 0) {
            destroyLane(request);
            return false;
        }
        progress(request);
        return true;
    }

    @Upstream("ucp_worker_discard_uct_ep_progress")
    static void progress(Request request) {
        if (flushLane(request) == Status.NO_RESOURCE && !lane(request).pendingAdd(request.address())) {
            request.worker.callbacks.add(Routine.DISCARD, request.address());
        }
    }

    @Upstream("ucp_worker_discard_uct_ep_pending_cb")
    static Status flushLane(Request request) {
        request.set(COUNT, 1);
        Status status = lane(request).flush(request.hasAny(FLAGS, CANCEL), request.address());
        if (status == Status.NO_RESOURCE) {
            return status;
        } else if (status == Status.OK && !request.worker.version.discardDestroysLater()) {
            destroyLane(request);
        } else if (status != Status.INPROGRESS) {
            flushed(request);
        }
        return Status.OK;
    }

    @Upstream("ucp_worker_discard_uct_ep_flush_comp")
    static void flushed(Request request) {
        request.worker.callbacks.add(Routine.DESTROY_DISCARDED, request.address());
    }

    @Upstream("ucp_worker_discard_uct_ep_destroy_progress")
    static void destroyLane(Request request) {
        Lane lane = lane(request);
        request.worker.discarding.removeIf(request::equals);
        if (request.worker.version.immediate()) {
            lane.destroy();
            complete(request);
        } else {
            complete(request);
            lane.destroy();
        }
    }

    @Upstream("ucp_worker_discard_uct_ep_complete")
    private static void complete(Request request) {
        Ep ep = request.ep();
        ep.worker().add(Worker.FLUSH_OPS_COUNT, -1);
        long stub = request.get(USER_DATA);
        if (stub != 0) {
            request.worker.sim.heap().attached(stub, FailedLane.class).discardEnded();
        }
        request.complete(Status.OK);
        ep.removeReference();
    }

    static boolean isDiscarding(Worker worker, Lane lane) {
        for (Request request : worker.discarding.snapshot()) {
            if (request.get(DISCARDED_LANE) == lane.address()) {
                return true;
            }
        }
        return false;
    }

    /** Ends the discards that are still going on when the worker is destroyed. */
    @Upstream("ucp_worker_discard_uct_ep_cleanup")
    static void cleanup(Worker worker) {
        for (Request request : worker.discarding.snapshot()) {
            Ep ep = request.ep();
            Lane lane = lane(request);
            ep.addReference();
            lane.pendingPurge(pending -> complete(new Request(worker, pending)));
            lane.destroy();
            ep.removeReference();
            if (worker.callbacks.remove(Routine.DESTROY_DISCARDED, request.address())
                    || worker.callbacks.remove(Routine.DISCARD, request.address())) {
                complete(request);
            }
        }
        worker.set(Worker.DISCARD_DISABLED, 1);
    }

    private static Lane lane(Request request) {
        return request.worker.sim.heap().attached(request.get(DISCARDED_LANE), Lane.class);
    }
}
