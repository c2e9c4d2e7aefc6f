package epsim.models.internal.ucx.ucp.core;

import epsim.core.Loop;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.config.UcpVersion;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;

/** Sends of one fragment: messages on the first lane, and zero-copy puts on the last. */
@Upstream(file = "src/ucp/core/ucp_request.inl")
public final class SendRequests {
    private SendRequests() {}

    @Upstream(value = "ucp_tag_send_nbx", file = "src/ucp/tag/tag_send.c")
    public static long tagSendNbx(UcpEp ep) {
        return startLocked(ep, UcpRequest.Kind.TAG_SEND);
    }

    @Upstream(value = "ucp_put_nbx", file = "src/ucp/rma/rma_send.c")
    public static long putNbx(UcpEp ep) {
        return startLocked(ep, putsBySoftware(ep.worker()) ? UcpRequest.Kind.SOFTWARE_PUT : UcpRequest.Kind.PUT);
    }

    /** Only the second protocol layer gives the application's puts to tcp. The model of 1.11.0 does so too. */
    private static boolean putsBySoftware(UcpWorker worker) {
        UcpVersion version = worker.version;
        return !version.inPlace()
                && (worker.config.softwarePuts() || (version.immediate() && !version.has(UcpFix.PROTOCOLS_V2)));
    }

    /** rc reads by RDMA, which takes a slot of the send queue and completes just as a put does. */
    @Upstream(value = "ucp_get_nbx", file = "src/ucp/rma/rma_send.c")
    public static long getNbx(UcpEp ep) {
        return startLocked(ep, ep.worker().version.inPlace() ? UcpRequest.Kind.PUT : UcpRequest.Kind.GET);
    }

    private static long startLocked(UcpEp ep, UcpRequest.Kind kind) {
        UcpWorker worker = ep.worker();
        worker.csEnter();
        if (kind == UcpRequest.Kind.GET || kind == UcpRequest.Kind.SOFTWARE_PUT) {
            ep.resolveRemoteId();
        }
        long result = start(ep, kind, 0);
        worker.csExit();
        return result;
    }

    static long start(UcpEp ep, UcpRequest.Kind kind, int flags) {
        UcpRequest request = UcpRequest.allocate(ep.worker(), kind, ep.address(), flags);
        if (request == null) {
            return UcsStatus.NO_MEMORY.asPointer();
        }
        request.set(UcpRequest.LANE, kind == UcpRequest.Kind.PUT ? ep.numLanes() - 1 : 0);
        requestSend(request);
        return request.isCompleted() ? request.putAndReturnStatus() : request.address();
    }

    @Upstream("ucp_request_send")
    private static void requestSend(UcpRequest request) {
        Loop loop = request.worker.sim.loop();
        UcsStatus status;
        do {
            loop.lap();
            status = progress(request);
        } while (status == UcsStatus.NO_RESOURCE && !lane(request).pendingAdd(request.address()));
        request.worker.sim.check(
                status == UcsStatus.OK || status == UcsStatus.NO_RESOURCE, "a send function returns no error");
    }

    /** Returns {@link UcsStatus#NO_RESOURCE} if the request must be tried again, and should otherwise return OK. */
    static UcsStatus progress(UcpRequest request) {
        return switch (request.kind()) {
            case GET -> SoftwareRma.progressGet(request);
            case AM_SEND -> AmSend.progress(request);
            case SOFTWARE_PUT -> handleStatus(request, SoftwareRma.sendPut(request));
            case PUT -> handleStatus(request, putOffloadZcopyProgress(request));
            default -> handleStatus(request, eagerBcopySingle(request));
        };
    }

    private static UcsStatus handleStatus(UcpRequest request, UcsStatus status) {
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
