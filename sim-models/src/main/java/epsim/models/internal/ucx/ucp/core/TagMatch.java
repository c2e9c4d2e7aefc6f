package epsim.models.internal.ucx.ucp.core;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Lists;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;

/** {@code ucp_tag_match_t} for eager messages. All messages have the same tag, so they match in order. */
@Upstream(file = "src/ucp/tag/tag_match.c")
public final class TagMatch {

    private final UcpWorker worker;

    /** Messages that have reached the worker's sockets. */
    private final Cell arrived;

    private final Channel<UcpRequest> expected;

    TagMatch(UcpWorker worker) {
        this.worker = worker;
        arrived = worker.sim.cell(0);
        expected = worker.sim.channel();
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
            long descriptor = worker.descriptors.init();
            if (descriptor != 0) {
                worker.sim.heap().lists().insertTail(descriptor, Descriptors.TAG_LIST, worker.at(UcpWorker.UNEXPECTED));
            }
        }
    }

    @Upstream(value = "ucp_tag_recv_nbx", file = "src/ucp/tag/tag_recv.c")
    public long tagRecvNbx() {
        worker.csEnter();
        long result = UcsStatus.NO_MEMORY.asPointer();
        UcpRequest request = UcpRequest.allocate(worker, UcpRequest.Kind.TAG_RECV, 0, 0);
        if (request != null) {
            long descriptor = unexpSearch();
            if (descriptor == 0) {
                expected.add(request);
                result = request.address();
            } else {
                worker.descriptors.release(descriptor);
                result = request.putAndReturnStatus();
            }
        }
        worker.csExit();
        return result;
    }

    /** Takes the oldest unexpected message off its list, or returns NULL. */
    @Upstream(value = "ucp_tag_unexp_search", file = "src/ucp/tag/tag_match.inl")
    private long unexpSearch() {
        Lists lists = worker.sim.heap().lists();
        long head = worker.at(UcpWorker.UNEXPECTED);
        long node = lists.next(head);
        if (node == head) {
            return 0;
        }
        long descriptor = Descriptors.TAG_LIST.containerOf(node);
        lists.remove(descriptor, Descriptors.TAG_LIST);
        return descriptor;
    }

    /** A probe that removes what it finds. Returns the message, or NULL. */
    @Upstream(value = "ucp_tag_probe_nb", file = "src/ucp/tag/probe.c")
    public long probeNb() {
        if (!worker.version.has(UcpFix.PROBE_TAKES_LOCK)) {
            return unexpSearch();
        }
        worker.csEnter();
        long message = unexpSearch();
        worker.csExit();
        return message;
    }

    @Upstream(value = "ucp_tag_msg_recv_nbx", file = "src/ucp/tag/tag_recv.c")
    public void msgRecvNbx(long message) {
        worker.csEnter();
        worker.descriptors.release(message);
        worker.csExit();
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
        worker.sim.heap().lists().walkSafe(worker.at(UcpWorker.UNEXPECTED), Descriptors.TAG_LIST, descriptor -> {
            worker.descriptors.release(descriptor);
            return true;
        });
    }
}
