package epsim.models.internal.ucx.ucp.core;

import static epsim.models.internal.ucx.ucp.core.UcpRequest.CANCEL;
import static epsim.models.internal.ucx.ucp.core.UcpRequest.COMP_COUNT;
import static epsim.models.internal.ucx.ucp.core.UcpRequest.FLAGS;
import static epsim.models.internal.ucx.ucp.core.UcpRequest.FLUSH_LANES;
import static epsim.models.internal.ucx.ucp.core.UcpRequest.LANE;
import static epsim.models.internal.ucx.ucp.core.UcpRequest.NULL_LANE;
import static epsim.models.internal.ucx.ucp.core.UcpRequest.SW_DONE;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Loop;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.config.UcpVersion;
import epsim.models.internal.ucx.ucp.core.CallbackQueue.Routine;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;

/** Flushing an endpoint. It is done once its count of lanes is zero and no software RMA is outstanding. */
@Upstream(file = "src/ucp/rma/flush.c")
public final class EpFlush {
    private EpFlush() {}

    @Upstream("ucp_ep_flush_nbx")
    public static long flushNbx(UcpEp ep) {
        UcpWorker worker = ep.worker();
        worker.csEnter();
        long result = flushInternal(ep, UcpRequest.Kind.FLUSH, 0, 0);
        worker.csExit();
        return result;
    }

    /** @param parent the worker flush that this one is part of, or NULL */
    @Upstream("ucp_ep_flush_internal")
    static long flushInternal(UcpEp ep, UcpRequest.Kind kind, int flags, long parent) {
        UcpWorker worker = ep.worker();
        if (worker.version.inPlace() && ep.hasAny(UcpEp.FLAGS, UcpEp.FAILED)) {
            return UcsStatus.OK.asPointer();
        }
        UcpRequest request = UcpRequest.allocate(worker, kind, ep.address(), flags);
        if (request == null) {
            return UcsStatus.NO_MEMORY.asPointer();
        }
        request.set(UcpRequest.SUPER_REQ, parent);
        request.set(COMP_COUNT, ep.numLanes());
        request.set(FLUSH_LANES, (1L << ep.numLanes()) - 1);
        progress(request);
        return isCompleted(request) ? request.putAndReturnStatus() : request.address();
    }

    @Upstream("ucp_ep_flush_progress")
    private static void progress(UcpRequest request) {
        UcpEp ep = request.ep();
        UcpWorker worker = ep.worker();
        Loop loop = worker.sim.loop();
        while (request.get(FLUSH_LANES) != 0) {
            loop.lap();
            int lane = Long.numberOfTrailingZeros(request.get(FLUSH_LANES));
            if (ep.laneAddress(lane) == 0) {
                markStarted(request, lane);
                request.add(COMP_COUNT, -1);
                continue;
            }
            Lane uctEp = ep.lane(lane);
            boolean cancel = request.hasAny(FLAGS, CANCEL);
            if (cancel) {
                uctEp.pendingPurge(Upcalls.failing(worker, UcsStatus.CANCELED));
            }
            UcsStatus status = uctEp.flush(cancel, request.address());
            if (status == UcsStatus.OK) {
                markStarted(request, lane);
                request.add(COMP_COUNT, -1);
            } else if (status == UcsStatus.INPROGRESS) {
                markStarted(request, lane);
            } else if (status == UcsStatus.NO_RESOURCE) {
                if (request.get(LANE) != NULL_LANE) {
                    // A request can be on only one pending queue.
                    break;
                }
                if (uctEp.pendingAdd(request.address())) {
                    request.set(LANE, lane);
                    if (!worker.version.has(UcpFix.PENDING_LANE_NOT_STARTED)) {
                        markStarted(request, lane);
                    }
                }
            } else {
                flushError(request, status);
                if (worker.version.inPlace()) {
                    break;
                }
                markStarted(request, lane);
            }
        }
        if (request.get(COMP_COUNT) == 0 && !request.hasAny(FLAGS, UcpRequest.SW_STARTED)) {
            boolean waits = !request.hasAny(FLAGS, CANCEL) && SoftwareRma.holdBack(request);
            request.setBits(FLAGS, UcpRequest.SW_STARTED | (waits ? 0 : SW_DONE));
        }
    }

    @Upstream("ucp_ep_flush_remote_completed")
    static void remoteCompleted(UcpRequest request) {
        if (!request.hasAny(FLAGS, SW_DONE)) {
            request.setBits(FLAGS, SW_DONE);
            checkCompletion(request);
        }
    }

    private static void markStarted(UcpRequest request, int lane) {
        request.clearBits(FLUSH_LANES, 1L << lane);
    }

    private static void flushError(UcpRequest request, UcsStatus status) {
        request.setStatus(status);
        request.add(COMP_COUNT, -1);
    }

    @Upstream("ucp_ep_flush_progress_pending")
    static UcsStatus progressPending(UcpRequest request) {
        UcpVersion version = request.worker.version;
        int lane = (int) request.get(LANE);
        UcsStatus status = request.ep().lane(lane).flush(request.hasAny(FLAGS, CANCEL), request.address());
        if (status == UcsStatus.OK) {
            markStarted(request, lane);
            request.add(COMP_COUNT, -1);
        } else if (status == UcsStatus.INPROGRESS) {
            markStarted(request, lane);
        } else if (status != UcsStatus.NO_RESOURCE && version.has(UcpFix.PENDING_FLUSH_COUNTS_ERROR)) {
            flushError(request, status);
            markStarted(request, lane);
        } else if (status == UcsStatus.NO_RESOURCE && version.has(UcpFix.PENDING_FLUSH_ONLY_WAITS)) {
            return status;
        }
        progress(request);
        boolean completed = checkCompletion(request);
        if (!completed && request.get(FLUSH_LANES) != 0) {
            request.worker.progressQ.add(Routine.FLUSH_RESUME_SLOW_PATH, request.address());
        }
        if (status == UcsStatus.NO_RESOURCE) {
            return status;
        } else if (status.isError() && !version.has(UcpFix.PENDING_FLUSH_COUNTS_ERROR)) {
            // It has looked already whether the flush is complete.
            flushError(request, status);
        } else if (!completed && (!status.isError() || version.has(UcpFix.FLUSH_ERROR_LEAVES_LANE))) {
            request.set(LANE, NULL_LANE);
        }
        return UcsStatus.OK;
    }

    @Upstream("ucp_ep_flush_resume_slow_path_callback")
    static void resumeSlowPathCallback(UcpRequest request) {
        progress(request);
        checkCompletion(request);
    }

    @Upstream("ucp_ep_flush_completion")
    static void completion(UcpRequest request, UcsStatus status) {
        request.setStatus(status);
        if (status == UcsStatus.OK) {
            progress(request);
        } else {
            request.worker.sim.note(() -> "the last lane of the " + request + " ends with " + status);
            if (request.worker.version.has(UcpFix.UCP_FLUSH_PEER_FAILURE_HANG)) {
                request.setBits(FLAGS, SW_DONE);
            }
            request.set(COMP_COUNT, 0);
        }
        checkCompletion(request);
    }

    /** Ends a flush that was purged from a pending queue. Later code still waits for the lanes that it has started. */
    static void requestFf(UcpRequest request, UcsStatus status) {
        requestFf(request, status, true);
    }

    @Upstream("ucp_ep_flush_request_ff")
    private static void requestFf(UcpRequest request, UcsStatus status, boolean wasPending) {
        UcpVersion version = request.worker.version;
        if (version.inPlace()) {
            completion(request, status);
            return;
        }
        int abandoned = Long.bitCount(request.get(FLUSH_LANES));
        if (!version.has(UcpFix.PENDING_LANE_NOT_STARTED) && wasPending) {
            abandoned++;
        }
        if (version.has(UcpFix.PURGED_FLUSH_CANCELS)) {
            request.setBits(FLAGS, CANCEL);
        }
        request.set(FLUSH_LANES, 0);
        UcsStatus overall = request.completionUpdateStatus(status);
        if (request.add(COMP_COUNT, -abandoned) == 0) {
            completion(request, overall);
        }
    }

    /** Cancels the flushes of {@code ep} that wait for their one-shot callback. */
    static void cancelResumed(UcpEp ep) {
        UcpWorker worker = ep.worker();
        worker.progressQ.removeIf(Routine.FLUSH_RESUME_SLOW_PATH, address -> {
            UcpRequest request = new UcpRequest(worker, address);
            boolean matches = request.ep().equals(ep);
            if (matches) {
                requestFf(request, UcsStatus.CANCELED, false);
            }
            return matches;
        });
    }

    private static boolean isCompleted(UcpRequest request) {
        return request.get(COMP_COUNT) == 0 && request.hasAny(FLAGS, SW_DONE);
    }

    @CanIgnoreReturnValue
    @Upstream("ucp_flush_check_completion")
    private static boolean checkCompletion(UcpRequest request) {
        if (!isCompleted(request)) {
            return false;
        }
        request.ep().worker().progressQ.remove(Routine.FLUSH_RESUME_SLOW_PATH, request.address());
        switch (request.kind()) {
            case CLOSE -> EpClose.flushedCallback(request);
            case FLUSH_FOR_WORKER -> WorkerFlush.epFlushedCb(request);
            default -> request.completeSend(request.status());
        }
        return true;
    }
}
