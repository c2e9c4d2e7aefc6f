package epsim.models.internal.ucx.ucp;

import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.transport.Iface;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.Status;
import java.util.function.LongConsumer;

/** What the function pointers of a request lead to, when a transport sends, completes or purges it. */
record Upcalls(Worker worker) implements Iface.Callbacks {
    @Override
    public Status sendPending(long address) {
        Request request = new Request(worker, address);
        return switch (request.kind()) {
            case TAG_SEND, PUT -> Sending.progress(request);
            case DISCARD -> Discarding.flushLane(request);
            default -> EpFlush.progressPending(request);
        };
    }

    @Override
    @Upstream(value = "uct_invoke_completion", file = "src/uct/base/uct_iface.h")
    public void invokeCompletion(long address, Status status) {
        Request request = new Request(worker, address);
        // At first a completion had no status of its own, so only the last one counted.
        Status overall = worker.version.inPlace() ? status : request.updateCompletionStatus(status);
        if (request.add(Request.COUNT, -1) == 0) {
            switch (request.kind()) {
                case TAG_SEND, PUT -> request.complete(overall);
                case DISCARD -> Discarding.flushed(request);
                default -> EpFlush.completion(request, overall);
            }
        }
    }

    @Override
    public Status handleError(Lane lane, Status status) {
        return Failures.handleError(worker, lane, status);
    }

    /** The purge callback that ends each pending request with {@code status}. */
    static LongConsumer failing(Worker worker, Status status) {
        return address -> fail(new Request(worker, address), status);
    }

    @Upstream(value = "ucp_ep_err_pending_purge", file = "src/ucp/core/ucp_ep.c")
    private static void fail(Request request, Status status) {
        switch (request.kind()) {
            case TAG_SEND, PUT -> request.complete(status);
            case DISCARD -> {
                request.setBits(Request.FLAGS, Request.CANCEL);
                Discarding.progress(request);
            }
            default -> EpFlush.fastForward(request, status);
        }
    }
}
