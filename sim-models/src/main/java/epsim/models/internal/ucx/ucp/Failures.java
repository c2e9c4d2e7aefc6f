package epsim.models.internal.ucx.ucp;

import epsim.core.Field;
import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Struct;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.CallbackQueue.Routine;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.Memtrack;
import epsim.models.internal.ucx.ucp.transport.Status;

/** What UCP does when a transport reports that a lane has failed. */
@Upstream(file = "src/ucp/core/ucp_worker.c")
final class Failures {
    private static final Struct ARGUMENT = Struct.named("ucp_worker_err_handle_arg_t");
    private static final Field EP = ARGUMENT.field("ucp_ep");
    private static final Field STATUS = ARGUMENT.field("status");
    private static final Field FAILED_LANE = ARGUMENT.field("failed_lane");

    private Failures() {}

    @Upstream("ucp_worker_iface_error_handler")
    static Status handleError(Worker worker, Lane lane, Status status) {
        if (Discarding.isDiscarding(worker, lane)) {
            if (worker.version.immediate()) {
                lane.pendingPurge(Upcalls.failing(worker, Status.CANCELED));
            }
            return Status.OK;
        }
        Heap heap = worker.sim.heap();
        long head = worker.at(Worker.ALL_EPS);
        Loop loop = worker.sim.loop();
        for (long node = heap.lists().next(head);
                node != head;
                node = heap.lists().next(node)) {
            loop.lap(node);
            Ep ep = Ep.ofExtension(heap, Ep.LIST.containerOf(node));
            for (int index = 0; index < ep.laneCount(); index++) {
                if (ep.laneAddress(index) != lane.address()) {
                    continue;
                } else if (ep.hasAny(Ep.FLAGS, Ep.FAILED)) {
                    return Status.OK;
                }
                return worker.version.immediate() ? failNow(ep, status) : failLater(ep, index, status);
            }
        }
        return Status.NO_ELEM;
    }

    @Upstream(value = "ucp_ep_set_failed", file = "src/ucp/core/ucp_ep.c")
    private static Status failNow(Ep ep, Status status) {
        Discarding.discardLanes(ep, status);
        ep.invokeErrorHandler(status);
        return Status.OK;
    }

    @Upstream("ucp_worker_set_ep_failed")
    private static Status failLater(Ep ep, int lane, Status status) {
        Worker worker = ep.worker();
        ep.setBits(Ep.FLAGS, Ep.FAILED);
        if (!ep.hasAny(Ep.FLAGS, Ep.HANDLES_ERRORS)) {
            return status;
        }
        Heap heap = worker.sim.heap();
        long argument = Memtrack.malloc(heap, ARGUMENT.size(), "ucp_worker_err_handle_arg");
        if (argument == 0) {
            return Status.NO_MEMORY;
        }
        heap.write(argument, EP, ep.address());
        heap.write(argument, STATUS, status.code());
        heap.write(argument, FAILED_LANE, lane);
        worker.callbacks.add(Routine.HANDLE_ERROR, argument);
        worker.sim.note(() -> ep + " has failed with " + status + "; a one-shot callback is to do the rest");
        return Status.OK;
    }

    @Upstream("ucp_worker_iface_err_handle_progress")
    static void handleLater(Worker worker, long argument) {
        Heap heap = worker.sim.heap();
        Ep ep = new Ep(heap, heap.read(argument, EP));
        Status status = Status.of(heap.read(argument, STATUS));
        if (!worker.version.inPlace()) {
            Discarding.discardLanes(ep, status);
            ep.invokeErrorHandler(status);
        } else {
            keepOnlyFailedLane(ep, (int) heap.read(argument, FAILED_LANE), status);
            if (ep.hasAny(Ep.FLAGS, Ep.USED)) {
                ep.invokeErrorHandler(status);
            } else {
                Closing.disconnected(ep, true);
            }
        }
        Memtrack.free(heap, argument);
    }

    /** The failed lane, now a stub, becomes the endpoint's only lane, so that later operations fail. */
    private static void keepOnlyFailedLane(Ep ep, int failed, Status status) {
        for (int index = 0; index < ep.laneCount(); index++) {
            ep.lane(index).pendingPurge(Upcalls.failing(ep.worker(), status));
            if (index != failed) {
                ep.lane(index).destroy();
                ep.setLane(index, 0);
            }
        }
        long stub = ep.laneAddress(failed);
        ep.setLane(failed, 0);
        ep.setLane(0, stub);
        ep.set(Ep.LANE_COUNT, 1);
    }

    /** Takes the error callback of {@code ep} off the queue, if it has not run yet. */
    static void cancelCallback(Ep ep) {
        ep.worker().callbacks.removeIf(Routine.HANDLE_ERROR, argument -> belongsTo(argument, ep));
    }

    @Upstream("ucp_worker_err_handle_remove_filter")
    private static boolean belongsTo(long argument, Ep ep) {
        Worker worker = ep.worker();
        Heap heap = worker.sim.heap();
        if (heap.read(argument, EP) != ep.address()) {
            return false;
        }
        worker.sim.note(() -> "the error callback of " + ep + " is taken off the queue before it has run");
        if (worker.version.filterFreesErrorArgument()) {
            Memtrack.free(heap, argument);
        }
        return true;
    }
}
