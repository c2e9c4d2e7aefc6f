package epsim.models.internal.ucx.ucp;

import epsim.core.Loop;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.Status;

/** Eager tagged sends on the first lane and zero-copy puts on the last, each of one fragment. */
@Upstream(file = "src/ucp/core/ucp_request.inl")
final class Sending {
    private Sending() {}

    @Upstream(value = "ucp_tag_send_nbx", file = "src/ucp/tag/tag_send.c")
    static long tagSend(Ep ep) {
        return start(ep, Request.Kind.TAG_SEND);
    }

    @Upstream(value = "ucp_put_nbx", file = "src/ucp/rma/rma_send.c")
    static long put(Ep ep) {
        return start(ep, Request.Kind.PUT);
    }

    private static long start(Ep ep, Request.Kind kind) {
        Worker worker = ep.worker();
        worker.enter();
        long result = Status.NO_MEMORY.asPointer();
        Request request = Request.take(worker, kind, ep.address(), 0);
        if (request != null) {
            request.set(Request.LANE, kind == Request.Kind.PUT ? ep.laneCount() - 1 : 0);
            send(request);
            result =
                    request.hasAny(Request.FLAGS, Request.COMPLETED) ? request.putAndReturnStatus() : request.address();
        }
        worker.leave();
        return result;
    }

    @Upstream("ucp_request_send")
    private static void send(Request request) {
        Loop loop = request.worker.sim.loop();
        do {
            loop.lap();
        } while (progress(request) == Status.NO_RESOURCE && !lane(request).pendingAdd(request.address()));
    }

    /** Returns {@link Status#NO_RESOURCE} if the request must be tried again, and otherwise {@link Status#OK}. */
    static Status progress(Request request) {
        Status status = request.kind() == Request.Kind.PUT ? progressPut(request) : progressEager(request);
        if (status == Status.NO_RESOURCE) {
            return status;
        } else if (status == Status.INPROGRESS) {
            request.add(Request.COUNT, 1);
        } else {
            request.complete(status);
        }
        return Status.OK;
    }

    @Upstream(value = "ucp_tag_eager_bcopy_single", file = "src/ucp/tag/eager_snd.c")
    private static Status progressEager(Request request) {
        return lane(request).amBcopy();
    }

    @Upstream(value = "ucp_proto_put_offload_zcopy_progress", file = "src/ucp/rma/put_offload.c")
    private static Status progressPut(Request request) {
        return lane(request).putZcopy(request.address());
    }

    private static Lane lane(Request request) {
        return request.ep().lane((int) request.get(Request.LANE));
    }
}
