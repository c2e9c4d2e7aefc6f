package epsim.models.internal.ucx.ucp.core;

import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;

/** Buffered active messages of one fragment, and the copy of the header that one makes if it has to wait. */
@Upstream(file = "src/ucp/proto/proto_am.inl")
public final class AmSend {
    private AmSend() {}

    @Upstream(value = "ucp_am_send_nbx", file = "src/ucp/core/ucp_am.c")
    public static long sendNbx(UcpEp ep, boolean copyHeader) {
        UcpWorker worker = ep.worker();
        worker.csEnter();
        ep.resolveRemoteId();
        boolean copies = copyHeader && worker.version.has(UcpFix.AM_COPIES_HEADER);
        long result = SendRequests.start(ep, UcpRequest.Kind.AM_SEND, copies ? UcpRequest.COPY_HEADER : 0);
        worker.csExit();
        return result;
    }

    static UcsStatus progress(UcpRequest request) {
        return request.worker.version.has(UcpFix.PROTOCOLS_V2)
                ? eagerSingleBcopyProgress(request)
                : bcopySingle(request);
    }

    @Upstream(value = "ucp_am_bcopy_single", file = "src/ucp/core/ucp_am.c")
    private static UcsStatus bcopySingle(UcpRequest request) {
        UcsStatus status = request.ep().lane(0).amBcopy();
        if (status != UcsStatus.NO_RESOURCE) {
            releaseUserHeader(request);
        } else if (copyHeader(request)) {
            return status;
        } else {
            status = UcsStatus.NO_MEMORY;
        }
        request.completeSend(status);
        return UcsStatus.OK;
    }

    @Upstream(value = "ucp_am_eager_single_bcopy_proto_progress", file = "src/ucp/am/eager_single.c")
    private static UcsStatus eagerSingleBcopyProgress(UcpRequest request) {
        UcsStatus status = request.ep().lane(0).amBcopy();
        if (status != UcsStatus.NO_RESOURCE) {
            releaseUserHeader(request);
            request.completeSend(status);
        } else if (copyHeader(request)) {
            return status;
        } else if (request.worker.version.has(UcpFix.AM_HEADER_FAILURE_ABORTS)) {
            bcopyAbort(request, UcsStatus.NO_MEMORY);
        } else {
            return UcsStatus.NO_MEMORY;
        }
        return UcsStatus.OK;
    }

    /** Ends a send that was purged. The first protocol layer forgets the copy of the header. */
    static void purge(UcpRequest request, UcsStatus status) {
        if (request.worker.version.has(UcpFix.PROTOCOLS_V2)) {
            bcopyAbort(request, status);
        } else {
            request.completeSend(status);
        }
    }

    @Upstream(value = "ucp_proto_am_request_bcopy_abort", file = "src/ucp/core/ucp_am.c")
    private static void bcopyAbort(UcpRequest request, UcsStatus status) {
        if (request.worker.version.has(UcpFix.AM_ABORT_RELEASES_HEADER)) {
            releaseUserHeader(request);
        }
        request.completeSend(status);
    }

    /** Returns false if memory runs out. */
    @Upstream("ucp_proto_am_req_copy_header")
    private static boolean copyHeader(UcpRequest request) {
        if (!request.hasAny(UcpRequest.FLAGS, UcpRequest.COPY_HEADER)
                || request.hasAny(UcpRequest.FLAGS, UcpRequest.USER_HEADER_COPIED)) {
            return true;
        }
        long copy = request.worker.descriptors.get();
        if (copy != 0) {
            request.set(UcpRequest.AM_HEADER, copy);
            request.setBits(UcpRequest.FLAGS, UcpRequest.USER_HEADER_COPIED);
        }
        return copy != 0;
    }

    @Upstream("ucp_am_release_user_header")
    private static void releaseUserHeader(UcpRequest request) {
        if (request.hasAny(UcpRequest.FLAGS, UcpRequest.USER_HEADER_COPIED)) {
            request.worker.descriptors.put(request.get(UcpRequest.AM_HEADER));
        }
    }
}
