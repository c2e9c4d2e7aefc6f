package epsim.models.internal.ucx.ucp.core;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.transport.Memtrack;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;

/** {@code ucp_tag_match_t} for eager messages. All messages have the same tag, so they match in order. */
@Upstream(file = "src/ucp/tag/tag_match.c")
public final class TagMatch {
    private static final long DESCRIPTOR_SIZE = 64;

    private final UcpWorker worker;

    /** Messages that have reached the worker's sockets. */
    private final Cell arrived;

    private final Channel<UcpRequest> expected;
    private final Channel<Long> unexpected;

    TagMatch(UcpWorker worker) {
        this.worker = worker;
        arrived = worker.sim.cell(0);
        expected = worker.sim.channel();
        unexpected = worker.sim.channel();
    }

    /** The network's part: the next progress call finds the message. */
    public void arrive() {
        arrived.add(1);
    }

    void progress() {
        while (arrived.get() != 0) {
            arrived.add(-1);
            eagerOnlyHandler();
        }
    }

    @Upstream(value = "ucp_eager_only_handler", file = "src/ucp/tag/eager_rcv.c")
    private void eagerOnlyHandler() {
        UcpRequest request = expected.poll();
        if (request != null) {
            request.completeSend(UcsStatus.OK);
        } else {
            unexpected.add(worker.sim.heap().malloc(DESCRIPTOR_SIZE, "ucp_recv_desc"));
        }
    }

    @Upstream(value = "ucp_tag_recv_nbx", file = "src/ucp/tag/tag_recv.c")
    public long tagRecvNbx() {
        worker.csEnter();
        long result = UcsStatus.NO_MEMORY.asPointer();
        UcpRequest request = UcpRequest.allocate(worker, UcpRequest.Kind.TAG_RECV, 0, 0);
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
        worker.csExit();
        return result;
    }

    /** Only a receive can be cancelled. Any other request goes on. */
    @Upstream(value = "ucp_request_cancel", file = "src/ucp/core/ucp_request.c")
    public void requestCancel(UcpRequest request) {
        if (request.isCompleted() || request.kind() != UcpRequest.Kind.TAG_RECV) {
            return;
        }
        worker.csEnter();
        if (expected.snapshot().contains(request)) {
            expected.removeIf(request::equals);
            request.completeSend(UcsStatus.CANCELED);
        }
        worker.csExit();
    }

    @Upstream("ucp_tag_match_cleanup")
    void cleanup() {
        for (long descriptor : unexpected.snapshot()) {
            Memtrack.free(worker.sim.heap(), descriptor);
        }
    }
}
