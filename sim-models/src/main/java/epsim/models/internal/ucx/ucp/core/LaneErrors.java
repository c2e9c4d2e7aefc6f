package epsim.models.internal.ucx.ucp.core;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.config.UcpVersion;
import epsim.models.internal.ucx.ucp.core.CallbackQueue.Routine;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.Memtrack;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;

/** What UCP does when a transport reports that a lane has failed. */
@Upstream(file = "src/ucp/core/ucp_worker.c")
final class LaneErrors {
    private static final Struct ARGUMENT = Struct.named("ucp_worker_err_handle_arg_t");
    private static final Field UCP_EP = ARGUMENT.field("ucp_ep");
    private static final Field STATUS = ARGUMENT.field("status");
    private static final Field FAILED_LANE = ARGUMENT.field("failed_lane");

    private LaneErrors() {}

    @Upstream("ucp_worker_iface_error_handler")
    static UcsStatus ifaceErrorHandler(UcpWorker worker, Lane lane, UcsStatus status) {
        if (LaneDiscard.isDiscarding(worker, lane)) {
            if (worker.version.has(UcpFix.FAILED_LANE_RESUMES_DISCARD)) {
                lane.pendingPurge(Upcalls.failing(worker, UcsStatus.CANCELED));
            }
            return UcsStatus.OK;
        }
        Heap heap = worker.sim.heap();
        long head = worker.at(UcpWorker.ALL_EPS);
        Loop loop = worker.sim.loop();
        for (long node = heap.lists().next(head);
                node != head;
                node = heap.lists().next(node)) {
            loop.lap(node);
            UcpEp ep = UcpEp.fromExt(heap, UcpEp.EP_LIST.containerOf(node));
            for (int index = 0; index < ep.numLanes(); index++) {
                if (ep.laneAddress(index) != lane.address()) {
                    continue;
                } else if (ep.hasAny(UcpEp.FLAGS, UcpEp.FAILED)) {
                    return UcsStatus.OK;
                }
                return worker.version.immediate() ? epSetFailed(ep, status) : workerSetEpFailed(ep, index, status);
            }
        }
        return UcsStatus.NO_ELEM;
    }

    @Upstream(value = "ucp_ep_set_failed", file = "src/ucp/core/ucp_ep.c")
    private static UcsStatus epSetFailed(UcpEp ep, UcsStatus status) {
        UcpVersion version = ep.worker().version;
        if (!version.has(UcpFix.PURGE_FOLLOWS_DISCARD)) {
            LaneDiscard.discardLanes(ep, status, null);
            SoftwareRma.reqsPurge(ep, status);
        } else if (version.has(UcpFix.FORCED_CLOSE_PURGES_LATE)) {
            LaneDiscard.discardLanes(ep, status);
        } else {
            FailedLane argument = FailedLane.allocate(ep, status);
            if (argument == null && !version.has(UcpFix.DISCARD_NEEDS_NO_MEMORY)) {
                return UcsStatus.NO_MEMORY;
            }
            LaneDiscard.discardLanes(ep, status, argument);
            if (argument != null) {
                argument.discardLanesCallback();
            }
        }
        ep.invokeErrCb(status);
        return UcsStatus.OK;
    }

    @Upstream("ucp_worker_set_ep_failed")
    private static UcsStatus workerSetEpFailed(UcpEp ep, int lane, UcsStatus status) {
        UcpWorker worker = ep.worker();
        ep.setBits(UcpEp.FLAGS, UcpEp.FAILED);
        if (!ep.hasAny(UcpEp.FLAGS, UcpEp.ERR_MODE_PEER)) {
            return status;
        }
        Heap heap = worker.sim.heap();
        long argument = Memtrack.malloc(heap, ARGUMENT.size(), "ucp_worker_err_handle_arg");
        if (argument == 0) {
            return UcsStatus.NO_MEMORY;
        }
        heap.write(argument, UCP_EP, ep.address());
        heap.write(argument, STATUS, status.code());
        heap.write(argument, FAILED_LANE, lane);
        worker.progressQ.add(Routine.ERR_HANDLE_PROGRESS, argument);
        worker.sim.note(() -> ep + " has failed with " + status + "; a one-shot callback is to do the rest");
        return UcsStatus.OK;
    }

    @Upstream("ucp_worker_iface_err_handle_progress")
    static void errHandleProgress(UcpWorker worker, long argument) {
        Heap heap = worker.sim.heap();
        UcpEp ep = new UcpEp(heap, heap.read(argument, UCP_EP));
        UcsStatus status = UcsStatus.of(heap.read(argument, STATUS));
        if (worker.version.inPlace()) {
            keepOnlyFailedLane(ep, (int) heap.read(argument, FAILED_LANE), status);
        } else {
            LaneDiscard.discardLanes(ep, status, null);
            SoftwareRma.reqsPurge(ep, status);
        }
        if (ep.hasAny(UcpEp.FLAGS, UcpEp.USED)) {
            ep.invokeErrCb(status);
        } else if (!worker.version.has(UcpFix.CLOSED_EP_NOT_DISCONNECTED_AGAIN)) {
            EpClose.disconnected(ep, true);
        }
        Memtrack.free(heap, argument);
    }

    /** The failed lane, now a stub, becomes the endpoint's only lane, so that later operations fail. */
    private static void keepOnlyFailedLane(UcpEp ep, int failed, UcsStatus status) {
        for (int index = 0; index < ep.numLanes(); index++) {
            ep.lane(index).pendingPurge(Upcalls.failing(ep.worker(), status));
            if (index != failed) {
                ep.lane(index).destroy();
                ep.setLane(index, 0);
            }
        }
        long stub = ep.laneAddress(failed);
        ep.setLane(failed, 0);
        ep.setLane(0, stub);
        ep.set(UcpEp.NUM_LANES, 1);
    }

    /** Takes the error callback of {@code ep} off the queue, if it has not run yet. */
    static void removeErrHandle(UcpEp ep) {
        ep.worker().progressQ.removeIf(Routine.ERR_HANDLE_PROGRESS, argument -> errHandleRemoveFilter(argument, ep));
    }

    @Upstream("ucp_worker_err_handle_remove_filter")
    private static boolean errHandleRemoveFilter(long argument, UcpEp ep) {
        UcpWorker worker = ep.worker();
        Heap heap = worker.sim.heap();
        if (heap.read(argument, UCP_EP) != ep.address()) {
            return false;
        }
        worker.sim.note(() -> "the error callback of " + ep + " is taken off the queue before it has run");
        if (worker.version.has(UcpFix.UCP_ERR_ARG_LEAK)) {
            Memtrack.free(heap, argument);
        }
        return true;
    }
}
