package epsim.models.internal.ucx.ucp.core;

import epsim.core.Loop;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;

/** Eager tagged sends on the first lane and zero-copy puts on the last, each of one fragment. */
@Upstream(file = "src/ucp/core/ucp_request.inl")
public final class SendRequests {
    private SendRequests() {}

    @Upstream(value = "ucp_tag_send_nbx", file = "src/ucp/tag/tag_send.c")
    public static long tagSendNbx(UcpEp ep) {
        return start(ep, UcpRequest.Kind.TAG_SEND);
    }

    @Upstream(value = "ucp_put_nbx", file = "src/ucp/rma/rma_send.c")
    public static long putNbx(UcpEp ep) {
        return start(ep, UcpRequest.Kind.PUT);
    }

    private static long start(UcpEp ep, UcpRequest.Kind kind) {
        UcpWorker worker = ep.worker();
        worker.csEnter();
        long result = UcsStatus.NO_MEMORY.asPointer();
        UcpRequest request = UcpRequest.allocate(worker, kind, ep.address(), 0);
        if (request != null) {
            request.set(UcpRequest.LANE, kind == UcpRequest.Kind.PUT ? ep.numLanes() - 1 : 0);
            requestSend(request);
            result = request.isCompleted() ? request.putAndReturnStatus() : request.address();
        }
        worker.csExit();
        return result;
    }

    @Upstream("ucp_request_send")
    private static void requestSend(UcpRequest request) {
        Loop loop = request.worker.sim.loop();
        do {
            loop.lap();
        } while (progress(request) == UcsStatus.NO_RESOURCE && !lane(request).pendingAdd(request.address()));
    }

    /** Returns {@link UcsStatus#NO_RESOURCE} if the request must be tried again, and otherwise {@link UcsStatus#OK}. */
    static UcsStatus progress(UcpRequest request) {
        UcsStatus status =
                request.kind() == UcpRequest.Kind.PUT ? putOffloadZcopyProgress(request) : eagerBcopySingle(request);
        if (status == UcsStatus.NO_RESOURCE) {
            return status;
        } else if (status == UcsStatus.INPROGRESS) {
            request.add(UcpRequest.COMP_COUNT, 1);
        } else {
            request.completeSend(status);
        }
        return UcsStatus.OK;
    }

    @Upstream(value = "ucp_tag_eager_bcopy_single", file = "src/ucp/tag/eager_snd.c")
    private static UcsStatus eagerBcopySingle(UcpRequest request) {
        return lane(request).amBcopy();
    }

    @Upstream(value = "ucp_proto_put_offload_zcopy_progress", file = "src/ucp/rma/put_offload.c")
    private static UcsStatus putOffloadZcopyProgress(UcpRequest request) {
        return lane(request).putZcopy(request.address());
    }

    private static Lane lane(UcpRequest request) {
        return request.ep().lane((int) request.get(UcpRequest.LANE));
    }
}
