package epsim.models.internal.ucx.ucp.core;

import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;
import epsim.models.internal.ucx.ucp.transport.UctIface;
import java.util.function.LongConsumer;

/** What the function pointers of a request lead to, when a transport sends, completes or purges it. */
record Upcalls(UcpWorker worker) implements UctIface.Callbacks {
    @Override
    public UcsStatus sendPending(long address) {
        UcpRequest request = new UcpRequest(worker, address);
        return switch (request.kind()) {
            case TAG_SEND, AM_SEND, PUT, SOFTWARE_PUT, GET -> SendRequests.progress(request);
            case DISCARD -> LaneDiscard.pendingCb(request);
            default -> EpFlush.progressPending(request);
        };
    }

    @Override
    @Upstream(value = "uct_invoke_completion", file = "src/uct/base/uct_iface.h")
    public void invokeCompletion(long address, UcsStatus status) {
        UcpRequest request = new UcpRequest(worker, address);
        // At first a completion had no status of its own, so only the last one counted.
        UcsStatus overall = worker.version.inPlace() ? status : request.completionUpdateStatus(status);
        if (request.add(UcpRequest.COMP_COUNT, -1) == 0) {
            switch (request.kind()) {
                case TAG_SEND, PUT -> request.completeSend(overall);
                case DISCARD -> LaneDiscard.flushComp(request);
                default -> EpFlush.completion(request, overall);
            }
        }
    }

    @Override
    public void handleReply(Lane lane, long id) {
        SoftwareRma.handleReply(worker, lane, id);
    }

    @Override
    public UcsStatus handleError(Lane lane, UcsStatus status) {
        return LaneErrors.ifaceErrorHandler(worker, lane, status);
    }

    /** The purge callback that ends each pending request with {@code status}. */
    static LongConsumer failing(UcpWorker worker, UcsStatus status) {
        return address -> errPendingPurge(new UcpRequest(worker, address), status);
    }

    @Upstream(value = "ucp_ep_err_pending_purge", file = "src/ucp/core/ucp_ep.c")
    private static void errPendingPurge(UcpRequest request, UcsStatus status) {
        switch (request.kind()) {
            case TAG_SEND, PUT, SOFTWARE_PUT -> request.completeSend(status);
            case AM_SEND -> AmSend.purge(request, status);
            case GET -> SoftwareRma.purgeGet(request, status);
            case DISCARD -> {
                request.setBits(UcpRequest.FLAGS, UcpRequest.CANCEL);
                LaneDiscard.progress(request);
            }
            default -> EpFlush.requestFf(request, status);
        }
    }
}
