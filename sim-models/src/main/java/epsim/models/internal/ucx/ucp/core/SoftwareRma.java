package epsim.models.internal.ucx.ucp.core;

import epsim.core.Heap;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.transport.Lane;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;

/**
 * Gets and puts that the transport cannot make: a request goes out as a message, and the peer's UCP replies. The endpoint numbers
 * them, so that a flush can wait for their replies, and the worker counts them for its own flush.
 */
@Upstream(file = "src/ucp/rma/rma.inl")
final class SoftwareRma {
    /** What the reply to a put carries in place of a request's id, which is higher. */
    private static final long PUT_IS_DONE = 1;

    private SoftwareRma() {}

    /** The request is complete once its data is copied. Only a flush waits for the reply. */
    @Upstream("ucp_rma_sw_do_am_bcopy")
    static UcsStatus sendPut(UcpRequest request) {
        UcpEp ep = request.ep();
        request.worker.add(UcpWorker.FLUSH_OPS_COUNT, 1);
        UcsStatus status = ep.lane(0).amBcopyRequest(PUT_IS_DONE);
        if (status == UcsStatus.OK) {
            remoteRequestSent(ep);
        } else {
            request.worker.add(UcpWorker.FLUSH_OPS_COUNT, -1);
        }
        return status;
    }

    static void handleReply(UcpWorker worker, Lane lane, long id) {
        if (id == PUT_IS_DONE) {
            cmplHandler(worker, lane);
        } else {
            getRepHandler(worker, id);
        }
    }

    /** The reply names the endpoint by an id, which a failed endpoint has given up. */
    @Upstream(value = "ucp_rma_cmpl_handler", file = "src/ucp/rma/rma_sw.c")
    private static void cmplHandler(UcpWorker worker, Lane lane) {
        Heap heap = worker.sim.heap();
        heap.lists().walk(worker.at(UcpWorker.ALL_EPS), UcpEp.EP_LIST, extension -> {
            UcpEp ep = UcpEp.fromExt(heap, extension);
            boolean isFound = ep.laneAddress(0) == lane.address() && !ep.hasAny(UcpEp.FLAGS, UcpEp.FAILED);
            if (isFound) {
                remoteRequestCompleted(ep);
            }
            return !isFound;
        });
    }

    static UcsStatus progressGet(UcpRequest request) {
        return request.worker.version.has(UcpFix.PROTOCOLS_V2) ? amBcopyProgress(request) : swProgressGet(request);
    }

    @Upstream(value = "ucp_rma_sw_progress_get", file = "src/ucp/rma/rma_sw.c")
    private static UcsStatus swProgressGet(UcpRequest request) {
        UcpWorker worker = request.worker;
        idAlloc(request);
        worker.add(UcpWorker.FLUSH_OPS_COUNT, 1);
        UcsStatus status = request.ep().lane(0).amBcopyRequest(request.get(UcpRequest.ID));
        if (status == UcsStatus.OK) {
            worker.requestMap.add(request);
            remoteRequestSent(request.ep());
            return status;
        }
        worker.add(UcpWorker.FLUSH_OPS_COUNT, -1);
        idRelease(request);
        if (status == UcsStatus.NO_RESOURCE) {
            return status;
        }
        request.completeSend(status);
        return worker.version.has(UcpFix.FAILED_GET_RETURNS_OK) ? UcsStatus.OK : status;
    }

    @Upstream(value = "ucp_proto_get_am_bcopy_progress", file = "src/ucp/rma/get_am.c")
    private static UcsStatus amBcopyProgress(UcpRequest request) {
        UcpWorker worker = request.worker;
        if (!request.hasAny(UcpRequest.FLAGS, UcpRequest.PROTO_INITIALIZED)) {
            request.setBits(UcpRequest.FLAGS, UcpRequest.PROTO_INITIALIZED);
            idAlloc(request);
        }
        worker.add(UcpWorker.FLUSH_OPS_COUNT, 1);
        UcsStatus status = request.ep().lane(0).amBcopyRequest(request.get(UcpRequest.ID));
        if (status == UcsStatus.OK) {
            worker.requestMap.add(request);
            remoteRequestSent(request.ep());
        } else if (status != UcsStatus.NO_RESOURCE) {
            abort(request, status);
            // The abort makes the status UCS_OK, and the caller takes that for a request that went out.
            status = UcsStatus.OK;
            if (worker.version.has(UcpFix.FAILED_GET_UNCOUNTED)) {
                worker.add(UcpWorker.FLUSH_OPS_COUNT, -1);
            }
        } else {
            worker.add(UcpWorker.FLUSH_OPS_COUNT, -1);
        }
        return status;
    }

    @Upstream(value = "ucp_get_rep_handler", file = "src/ucp/rma/rma_sw.c")
    private static void getRepHandler(UcpWorker worker, long id) {
        for (UcpRequest request : worker.requestMap.snapshot()) {
            if (request.get(UcpRequest.ID) == id) {
                UcpEp ep = request.ep();
                idRelease(request);
                request.completeSend(UcsStatus.OK);
                remoteRequestCompleted(ep);
                return;
            }
        }
    }

    /** Ends a get that was purged from a pending queue. */
    static void purgeGet(UcpRequest request, UcsStatus status) {
        if (request.worker.version.has(UcpFix.PROTOCOLS_V2)) {
            abort(request, status);
        } else {
            request.completeSend(status);
        }
    }

    @Upstream(value = "ucp_proto_request_abort", file = "src/ucp/proto/proto_common.c")
    private static void abort(UcpRequest request, UcsStatus status) {
        request.worker.sim.check(
                request.worker.version.has(UcpFix.GET_CAN_BE_ABORTED), "'abort' is implemented for get/am/bcopy");
        idRelease(request);
        request.completeSend(status);
    }

    /** Ends the gets that wait for a reply, and the flushes that wait for those. */
    @Upstream(value = "ucp_ep_reqs_purge", file = "src/ucp/core/ucp_ep.c")
    static void reqsPurge(UcpEp ep, UcsStatus status) {
        UcpWorker worker = ep.worker();
        if (!ep.hasAny(UcpEp.FLAGS, UcpEp.REMOTE_ID) || !worker.version.has(UcpFix.FAILURE_PURGES_GETS)) {
            return;
        }
        Heap heap = worker.sim.heap();
        heap.lists().walkSafe(UcpEp.PROTO_REQS.in(ep.ext()), UcpRequest.SEND_LIST, address -> {
            UcpRequest request = new UcpRequest(worker, address);
            if (worker.version.has(UcpFix.PROTOCOLS_V2)) {
                abort(request, status);
            } else {
                idRelease(request);
                request.completeSend(status);
                remoteRequestCompleted(ep);
            }
            return true;
        });
        while (heap.read(ep.ext(), UcpEp.CMPL_SN) < heap.read(ep.ext(), UcpEp.SEND_SN)) {
            remoteRequestCompleted(ep);
        }
    }

    /** Makes a flush wait for the replies that its endpoint still expects, and says whether there are any. */
    static boolean holdBack(UcpRequest flush) {
        UcpEp ep = flush.ep();
        Heap heap = flush.worker.sim.heap();
        if (!ep.hasAny(UcpEp.FLAGS, UcpEp.REMOTE_ID)
                || !ep.hasAny(UcpEp.FLAGS, UcpEp.USED)
                || heap.read(ep.ext(), UcpEp.SEND_SN) == heap.read(ep.ext(), UcpEp.CMPL_SN)) {
            return false;
        }
        flush.set(UcpRequest.CMPL_SN, heap.read(ep.ext(), UcpEp.SEND_SN));
        heap.lists().insertTail(flush.address(), UcpRequest.SEND_LIST, UcpEp.FLUSH_REQS.in(ep.ext()));
        return true;
    }

    @Upstream("ucp_ep_rma_remote_request_sent")
    private static void remoteRequestSent(UcpEp ep) {
        ep.worker().sim.heap().add(ep.ext(), UcpEp.SEND_SN, 1);
    }

    @Upstream("ucp_ep_rma_remote_request_completed")
    private static void remoteRequestCompleted(UcpEp ep) {
        UcpWorker worker = ep.worker();
        Heap heap = worker.sim.heap();
        worker.add(UcpWorker.FLUSH_OPS_COUNT, -1);
        long completed = heap.add(ep.ext(), UcpEp.CMPL_SN, 1);
        heap.lists().walkSafe(UcpEp.FLUSH_REQS.in(ep.ext()), UcpRequest.SEND_LIST, address -> {
            UcpRequest flush = new UcpRequest(worker, address);
            boolean isDue = flush.get(UcpRequest.CMPL_SN) <= completed;
            if (isDue) {
                heap.lists().remove(address, UcpRequest.SEND_LIST);
                EpFlush.remoteCompleted(flush);
            }
            return isDue;
        });
    }

    @Upstream(value = "ucp_send_request_id_alloc", file = "src/ucp/core/ucp_request.inl")
    private static void idAlloc(UcpRequest request) {
        UcpWorker worker = request.worker;
        // Upstream takes a new id for each attempt. One for all of them keeps an endless retry provable.
        if (!request.hasAny(UcpRequest.FLAGS, UcpRequest.HAS_ID)) {
            request.setBits(UcpRequest.FLAGS, UcpRequest.HAS_ID);
            request.set(UcpRequest.ID, PUT_IS_DONE + worker.add(UcpWorker.LAST_REQUEST_ID, 1));
        }
        request.setBits(UcpRequest.FLAGS, UcpRequest.ID_MAPPED);
        if (isListed(request)) {
            worker.sim
                    .heap()
                    .lists()
                    .insertTail(
                            request.address(),
                            UcpRequest.SEND_LIST,
                            UcpEp.PROTO_REQS.in(request.ep().ext()));
        }
    }

    @Upstream(value = "ucp_send_request_id_release", file = "src/ucp/core/ucp_request.inl")
    private static void idRelease(UcpRequest request) {
        UcpWorker worker = request.worker;
        if (request.hasAny(UcpRequest.FLAGS, UcpRequest.ID_MAPPED)) {
            request.clearBits(UcpRequest.FLAGS, UcpRequest.ID_MAPPED);
            if (worker.requestMap.snapshot().contains(request)) {
                worker.requestMap.removeIf(request::equals);
            }
            if (isListed(request)) {
                worker.sim.heap().lists().remove(request.address(), UcpRequest.SEND_LIST);
            }
        }
    }

    /** Without error handling an id is the request's address, and nobody keeps track of it. */
    private static boolean isListed(UcpRequest request) {
        UcpEp ep = request.ep();
        return ep.hasAny(UcpEp.FLAGS, UcpEp.ERR_MODE_PEER) && ep.hasAny(UcpEp.FLAGS, UcpEp.REMOTE_ID);
    }
}
