package epsim.models.internal.ucx.ucp;

import static epsim.models.internal.ucx.ucp.Request.CANCEL;
import static epsim.models.internal.ucx.ucp.Request.COUNT;
import static epsim.models.internal.ucx.ucp.Request.FLAGS;
import static epsim.models.internal.ucx.ucp.Request.LANE;
import static epsim.models.internal.ucx.ucp.Request.NO_LANE;
import static epsim.models.internal.ucx.ucp.Request.SOFTWARE_DONE;
import static epsim.models.internal.ucx.ucp.Request.UNSTARTED_LANES;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Loop;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.CallbackQueue.Routine;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.Status;

/** Flushing an endpoint. It is done once its count of lanes is zero and no software RMA is outstanding. */
@Upstream(file = "src/ucp/rma/flush.c")
final class EpFlush {
    private EpFlush() {}

    @Upstream("ucp_ep_flush_nbx")
    static long flush(Ep ep) {
        Worker worker = ep.worker();
        worker.enter();
        long result = start(ep, Request.Kind.FLUSH, 0, 0);
        worker.leave();
        return result;
    }

    /** @param parent the worker flush that this one is part of, or NULL */
    @Upstream("ucp_ep_flush_internal")
    static long start(Ep ep, Request.Kind kind, int flags, long parent) {
        Worker worker = ep.worker();
        if (worker.version.inPlace() && ep.hasAny(Ep.FLAGS, Ep.FAILED)) {
            return Status.OK.asPointer();
        }
        Request request = Request.take(worker, kind, ep.address(), flags);
        if (request == null) {
            return Status.NO_MEMORY.asPointer();
        }
        request.set(Request.PARENT, parent);
        request.set(COUNT, ep.laneCount());
        request.set(UNSTARTED_LANES, (1L << ep.laneCount()) - 1);
        progress(request);
        return isCompleted(request) ? request.putAndReturnStatus() : request.address();
    }

    @Upstream("ucp_ep_flush_progress")
    private static void progress(Request request) {
        Ep ep = request.ep();
        Loop loop = ep.worker().sim.loop();
        while (request.get(UNSTARTED_LANES) != 0) {
            loop.lap();
            if (!startLane(request, ep, Long.numberOfTrailingZeros(request.get(UNSTARTED_LANES)))) {
                break;
            }
        }
        if (request.get(COUNT) == 0) {
            // Puts go through the transport here, so there are never remote completions to wait for.
            request.setBits(FLAGS, SOFTWARE_DONE);
        }
    }

    /** Returns false if the remaining lanes must wait. */
    private static boolean startLane(Request request, Ep ep, int index) {
        if (ep.laneAddress(index) == 0) {
            markStarted(request, index, Status.OK);
            return true;
        }
        UcpVersion version = request.worker.version;
        Lane lane = ep.lane(index);
        boolean cancel = request.hasAny(FLAGS, CANCEL);
        if (cancel) {
            lane.pendingPurge(Upcalls.failing(request.worker, Status.CANCELED));
        }
        Status status = lane.flush(cancel, request.address());
        if (status == Status.NO_RESOURCE) {
            if (request.get(LANE) != NO_LANE) {
                // A request can be on only one pending queue.
                return false;
            }
            if (lane.pendingAdd(request.address())) {
                request.set(LANE, index);
                if (!version.immediate()) {
                    request.clearBits(UNSTARTED_LANES, 1L << index);
                }
            }
        } else if (status.isError() && version.inPlace()) {
            endLane(request, status);
            return false;
        } else {
            markStarted(request, index, status);
        }
        return true;
    }

    private static void markStarted(Request request, int index, Status status) {
        request.clearBits(UNSTARTED_LANES, 1L << index);
        if (status != Status.INPROGRESS) {
            endLane(request, status);
        }
    }

    private static void endLane(Request request, Status status) {
        if (status.isError()) {
            request.setStatus(status);
        }
        request.add(COUNT, -1);
    }

    @Upstream("ucp_ep_flush_progress_pending")
    static Status progressPending(Request request) {
        int index = (int) request.get(LANE);
        Status status = request.ep().lane(index).flush(request.hasAny(FLAGS, CANCEL), request.address());
        boolean failed = status.isError() && status != Status.NO_RESOURCE;
        // Earlier code counts a failed lane only after it has looked whether the flush is complete.
        boolean countsLate = failed && !request.worker.version.immediate();
        if (status != Status.NO_RESOURCE && !countsLate) {
            markStarted(request, index, status);
        }
        progress(request);
        boolean completed = checkCompletion(request);
        if (!completed && request.get(UNSTARTED_LANES) != 0) {
            request.worker.callbacks.add(Routine.RESUME_FLUSH, request.address());
        }
        if (countsLate) {
            endLane(request, status);
        } else if (!completed && !status.isError()) {
            request.set(LANE, NO_LANE);
        }
        return status == Status.NO_RESOURCE ? status : Status.OK;
    }

    @Upstream("ucp_ep_flush_resume_slow_path_callback")
    static void resume(Request request) {
        progress(request);
        checkCompletion(request);
    }

    @Upstream("ucp_ep_flush_completion")
    static void completion(Request request, Status status) {
        request.setStatus(status);
        if (status == Status.OK) {
            progress(request);
        } else {
            request.worker.sim.note(() -> "the last lane of the " + request + " ends with " + status);
            if (request.worker.version.flushErrorCompletes()) {
                request.setBits(FLAGS, SOFTWARE_DONE);
            }
            request.set(COUNT, 0);
        }
        checkCompletion(request);
    }

    /** Ends a flush that was purged from a pending queue. Later code still waits for the lanes that it has started. */
    @Upstream("ucp_ep_flush_request_ff")
    static void fastForward(Request request, Status status) {
        UcpVersion version = request.worker.version;
        if (version.inPlace()) {
            completion(request, status);
            return;
        }
        int abandoned = Long.bitCount(request.get(UNSTARTED_LANES));
        if (version.immediate()) {
            request.setBits(FLAGS, CANCEL);
        } else {
            abandoned++;
        }
        request.set(UNSTARTED_LANES, 0);
        Status overall = request.updateCompletionStatus(status);
        if (request.add(COUNT, -abandoned) == 0) {
            completion(request, overall);
        }
    }

    private static boolean isCompleted(Request request) {
        return request.get(COUNT) == 0 && request.hasAny(FLAGS, SOFTWARE_DONE);
    }

    @CanIgnoreReturnValue
    @Upstream("ucp_flush_check_completion")
    private static boolean checkCompletion(Request request) {
        if (!isCompleted(request)) {
            return false;
        }
        request.ep().worker().callbacks.remove(Routine.RESUME_FLUSH, request.address());
        switch (request.kind()) {
            case CLOSE -> Closing.flushed(request);
            case FLUSH_FOR_WORKER -> WorkerFlush.endpointFlushed(request);
            default -> request.complete(request.status());
        }
        return true;
    }
}
