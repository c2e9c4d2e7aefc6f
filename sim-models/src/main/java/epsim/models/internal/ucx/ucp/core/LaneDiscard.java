package epsim.models.internal.ucx.ucp.core;

import static epsim.models.internal.ucx.ucp.core.UcpRequest.CANCEL;
import static epsim.models.internal.ucx.ucp.core.UcpRequest.COMP_COUNT;
import static epsim.models.internal.ucx.ucp.core.UcpRequest.DISCARD_UCT_EP;
import static epsim.models.internal.ucx.ucp.core.UcpRequest.FLAGS;
import static epsim.models.internal.ucx.ucp.core.UcpRequest.USER_DATA;

import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.core.CallbackQueue.Routine;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Discarding lanes: each is purged, flushed and destroyed by a request that holds a reference to the endpoint. */
@Upstream(file = "src/ucp/core/ucp_worker.c")
final class LaneDiscard {
    private LaneDiscard() {}

    /** The shape since 1.13, which sees to the purge of the endpoint's requests itself. */
    @Upstream(value = "ucp_ep_discard_lanes", file = "src/ucp/core/ucp_ep.c")
    static void discardLanes(UcpEp ep, UcsStatus status) {
        if (ep.hasAny(UcpEp.FLAGS, UcpEp.FAILED)) {
            return;
        }
        FailedLane argument = FailedLane.allocate(ep, status);
        if (argument != null) {
            discardEach(ep, status, argument);
            argument.discardLanesCallback();
        } else if (ep.worker().version.has(UcpFix.DISCARD_NEEDS_NO_MEMORY)) {
            discardEach(ep, status, null);
        } else {
            ep.cleanupLanes();
            SoftwareRma.reqsPurge(ep, status);
        }
    }

    /** The earlier shape, which leaves the purge to its caller. */
    @Upstream(value = "ucp_ep_discard_lanes", file = "src/ucp/core/ucp_ep.c")
    static void discardLanes(UcpEp ep, UcsStatus status, @Nullable FailedLane argument) {
        discardEach(ep, status, argument);
    }

    private static void discardEach(UcpEp ep, UcsStatus status, @Nullable FailedLane argument) {
        UcpWorker worker = ep.worker();
        int flushFlags = !worker.version.immediate() || ep.hasAny(UcpEp.FLAGS, UcpEp.ERR_MODE_PEER) ? CANCEL : 0;
        long stub = argument != null && worker.version.has(UcpFix.FAILED_LANE_KEEPS_STATUS)
                ? argument.standInFor(ep.numLanes())
                : FailedLane.shared(worker);
        for (Lane lane : ep.extractFailedLanes(stub)) {
            if (discardUctEp(ep, lane, status, flushFlags, argument == null ? 0 : argument.address())
                    && argument != null) {
                argument.discardStarted();
            }
        }
    }

    /** Returns whether the discard goes on after the call. */
    @Upstream("ucp_worker_discard_uct_ep")
    private static boolean discardUctEp(UcpEp ep, Lane lane, UcsStatus status, int flushFlags, long argument) {
        UcpWorker worker = ep.worker();
        lane.pendingPurge(Upcalls.failing(worker, status));
        UcpRequest request = lane instanceof FailedLane
                ? null
                : UcpRequest.allocate(worker, UcpRequest.Kind.DISCARD, ep.address(), UcpRequest.RELEASED | flushFlags);
        if (request == null) {
            return false;
        }
        ep.refcountAdd();
        worker.add(UcpWorker.FLUSH_OPS_COUNT, 1);
        request.set(DISCARD_UCT_EP, lane.address());
        request.set(USER_DATA, argument);
        worker.discardUctEpHash.add(request);
        if (worker.get(UcpWorker.DISCARD_DISABLED) != 0) {
            destroyProgress(request);
            return false;
        }
        progress(request);
        return true;
    }

    @Upstream("ucp_worker_discard_uct_ep_progress")
    static void progress(UcpRequest request) {
        if (pendingCb(request) == UcsStatus.NO_RESOURCE && !lane(request).pendingAdd(request.address())) {
            request.worker.progressQ.add(Routine.DISCARD_PROGRESS, request.address());
        }
    }

    @Upstream("ucp_worker_discard_uct_ep_pending_cb")
    static UcsStatus pendingCb(UcpRequest request) {
        request.set(COMP_COUNT, 1);
        UcsStatus status = lane(request).flush(request.hasAny(FLAGS, CANCEL), request.address());
        if (status == UcsStatus.NO_RESOURCE) {
            return status;
        } else if (status == UcsStatus.OK && !request.worker.version.has(UcpFix.DISCARD_DESTROYS_LATER)) {
            destroyProgress(request);
        } else if (status != UcsStatus.INPROGRESS) {
            flushComp(request);
        }
        return UcsStatus.OK;
    }

    @Upstream("ucp_worker_discard_uct_ep_flush_comp")
    static void flushComp(UcpRequest request) {
        request.worker.progressQ.add(Routine.DISCARD_DESTROY_PROGRESS, request.address());
    }

    @Upstream("ucp_worker_discard_uct_ep_destroy_progress")
    static void destroyProgress(UcpRequest request) {
        Lane lane = lane(request);
        request.worker.discardUctEpHash.removeIf(request::equals);
        if (request.worker.version.has(UcpFix.LANE_DESTROYED_BEFORE_EP)) {
            lane.destroy();
            complete(request);
        } else {
            complete(request);
            lane.destroy();
        }
    }

    @Upstream("ucp_worker_discard_uct_ep_complete")
    private static void complete(UcpRequest request) {
        UcpEp ep = request.ep();
        ep.worker().add(UcpWorker.FLUSH_OPS_COUNT, -1);
        long argument = request.get(USER_DATA);
        if (argument != 0) {
            request.worker.sim.heap().attached(argument, FailedLane.class).discardLanesCallback();
        } else if (request.worker.version.has(UcpFix.DISCARD_NEEDS_NO_MEMORY)) {
            // A get holds no memory of a lane, so it need not wait for the other discards.
            SoftwareRma.reqsPurge(ep, UcsStatus.CANCELED);
        }
        request.completeSend(UcsStatus.OK);
        ep.refcountRemove();
    }

    static boolean isDiscarding(UcpWorker worker, Lane lane) {
        for (UcpRequest request : worker.discardUctEpHash.snapshot()) {
            if (request.get(DISCARD_UCT_EP) == lane.address()) {
                return true;
            }
        }
        return false;
    }

    /** Ends the discards that are still going on when the worker is destroyed. */
    @Upstream("ucp_worker_discard_uct_ep_cleanup")
    static void cleanup(UcpWorker worker) {
        if (worker.version.has(UcpFix.CLEANUP_DESTROYS_LANE_FIRST)) {
            worker.discardUctEpHash.snapshot().forEach(LaneDiscard::destroyThenComplete);
        } else {
            completeAllThenDestroy(worker);
        }
        worker.set(UcpWorker.DISCARD_DISABLED, 1);
    }

    private static void destroyThenComplete(UcpRequest request) {
        UcpWorker worker = request.worker;
        boolean holdsEp = worker.version.has(UcpFix.CLEANUP_HOLDS_EP);
        UcpEp ep = request.ep();
        Lane lane = lane(request);
        if (holdsEp) {
            ep.refcountAdd();
        }
        lane.pendingPurge(pending -> complete(new UcpRequest(worker, pending)));
        lane.destroy();
        if (holdsEp) {
            ep.refcountRemove();
        }
        completeIfQueued(request);
    }

    private static void completeAllThenDestroy(UcpWorker worker) {
        List<UcpRequest> requests = worker.discardUctEpHash.snapshot();
        List<Lane> lanes = requests.stream().map(LaneDiscard::lane).toList();
        requests.forEach(LaneDiscard::completeIfQueued);
        lanes.forEach(Lane::destroy);
        // Destroying a lane cancels a discard that is still flushing it, which then ends at once.
        requests.forEach(LaneDiscard::completeIfQueued);
    }

    @Upstream("ucp_worker_discard_remove_filter")
    private static void completeIfQueued(UcpRequest request) {
        CallbackQueue queue = request.worker.progressQ;
        if (queue.remove(Routine.DISCARD_DESTROY_PROGRESS, request.address())
                || queue.remove(Routine.DISCARD_PROGRESS, request.address())) {
            complete(request);
        }
    }

    private static Lane lane(UcpRequest request) {
        return request.worker.sim.heap().attached(request.get(DISCARD_UCT_EP), Lane.class);
    }
}
