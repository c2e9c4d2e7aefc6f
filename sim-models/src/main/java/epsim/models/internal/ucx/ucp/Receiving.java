package epsim.models.internal.ucx.ucp;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.transport.Memtrack;
import epsim.models.internal.ucx.ucp.transport.Status;

/** {@code ucp_tag_match_t} for eager messages. All messages have the same tag, so they match in order. */
@Upstream(file = "src/ucp/tag/tag_match.c")
final class Receiving {
    private static final long DESCRIPTOR_SIZE = 64;

    private final Worker worker;

    /** Messages that have reached the worker's sockets. */
    private final Cell arrived;

    private final Channel<Request> expected;
    private final Channel<Long> unexpected;

    Receiving(Worker worker) {
        this.worker = worker;
        arrived = worker.sim.cell(0);
        expected = worker.sim.channel();
        unexpected = worker.sim.channel();
    }

    /** The network's part: the next progress call finds the message. */
    void arrive() {
        arrived.add(1);
    }

    void progress() {
        while (arrived.get() != 0) {
            arrived.add(-1);
            handleMessage();
        }
    }

    @Upstream(value = "ucp_eager_only_handler", file = "src/ucp/tag/eager_rcv.c")
    private void handleMessage() {
        Request request = expected.poll();
        if (request != null) {
            request.complete(Status.OK);
        } else {
            unexpected.add(worker.sim.heap().malloc(DESCRIPTOR_SIZE, "ucp_recv_desc"));
        }
    }

    @Upstream(value = "ucp_tag_recv_nbx", file = "src/ucp/tag/tag_recv.c")
    long receive() {
        worker.enter();
        long result = Status.NO_MEMORY.asPointer();
        Request request = Request.take(worker, Request.Kind.TAG_RECV, 0, 0);
        if (request != null) {
            Long descriptor = unexpected.poll();
            if (descriptor == null) {
                expected.add(request);
                result = request.address();
            } else {
                Memtrack.free(worker.sim.heap(), descriptor);
                result = request.putAndReturnStatus();
            }
        }
        worker.leave();
        return result;
    }

    /** Only a receive can be cancelled. Any other request goes on. */
    @Upstream(value = "ucp_request_cancel", file = "src/ucp/core/ucp_request.c")
    void cancel(Request request) {
        if (request.hasAny(Request.FLAGS, Request.COMPLETED) || request.kind() != Request.Kind.TAG_RECV) {
            return;
        }
        worker.enter();
        if (expected.snapshot().contains(request)) {
            expected.removeIf(request::equals);
            request.complete(Status.CANCELED);
        }
        worker.leave();
    }

    @Upstream("ucp_tag_match_cleanup")
    void cleanup() {
        for (long descriptor : unexpected.snapshot()) {
            Memtrack.free(worker.sim.heap(), descriptor);
        }
    }
}
