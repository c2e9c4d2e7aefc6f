package epsim.models.internal.ucx.ucp.core;

import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.core.CallbackQueue.Routine;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;

/** Closing an endpoint, by flush or by force. */
@Upstream(file = "src/ucp/core/ucp_ep.c")
public final class EpClose {
    private EpClose() {}

    public static long close(UcpEp ep, boolean force) {
        return ep.worker().version.inPlace() ? closeNb(ep, force) : closeNbx(ep, force);
    }

    @Upstream("ucp_ep_close_nb")
    private static long closeNb(UcpEp ep, boolean force) {
        UcpWorker worker = ep.worker();
        worker.asyncBlock();
        ep.setBits(UcpEp.FLAGS, UcpEp.CLOSED);
        long result = EpFlush.flushInternal(ep, UcpRequest.Kind.CLOSE, force ? UcpRequest.CANCEL : 0, 0);
        if (result <= 0) {
            disconnected(ep, force);
        }
        worker.asyncUnblock();
        return result;
    }

    @Upstream("ucp_ep_close_nbx")
    private static long closeNbx(UcpEp ep, boolean force) {
        UcpWorker worker = ep.worker();
        worker.asyncBlock();
        ep.setBits(UcpEp.FLAGS, UcpEp.CLOSED);
        long result = UcsStatus.OK.asPointer();
        if (force) {
            if (worker.version.has(UcpFix.FORCED_CLOSE_PURGES_LATE)) {
                LaneDiscard.discardLanes(ep, UcsStatus.CANCELED);
            } else {
                LaneDiscard.discardLanes(ep, UcsStatus.CANCELED, null);
            }
            disconnected(ep, true);
        } else {
            result = EpFlush.flushInternal(ep, UcpRequest.Kind.CLOSE, 0, 0);
            if (result <= 0) {
                disconnected(ep, false);
            }
        }
        worker.asyncUnblock();
        return result;
    }

    /** A transport is calling, so its endpoint cannot be destroyed yet. */
    @Upstream("ucp_ep_close_flushed_callback")
    static void flushedCallback(UcpRequest request) {
        request.ep().worker().progressQ.add(Routine.LOCAL_DISCONNECT_PROGRESS, request.address());
    }

    @Upstream("ucp_ep_local_disconnect_progress")
    static void localDisconnectProgress(UcpRequest request) {
        if (request.worker.version.has(UcpFix.CLOSE_CANCELS_PENDING)) {
            request.ep().purgeLanes(UcsStatus.CANCELED);
        }
        disconnected(request.ep(), request.hasAny(UcpRequest.FLAGS, UcpRequest.CANCEL));
        request.completeSend(request.status());
    }

    @Upstream("ucp_ep_disconnected")
    static void disconnected(UcpEp ep, boolean force) {
        UcpWorker worker = ep.worker();
        if (worker.version.inPlace()) {
            LaneErrors.removeErrHandle(ep);
        } else if (!worker.version.has(UcpFix.FORCED_CLOSE_PURGES_LATE)) {
            SoftwareRma.reqsPurge(ep, UcsStatus.CANCELED);
        }
        ep.clearBits(UcpEp.FLAGS, UcpEp.USED);
        if (ep.hasAny(UcpEp.FLAGS, UcpEp.REMOTE_CONNECTED) && !force) {
            worker.sim.note(() -> ep + " stays until its worker is destroyed, because the peer may still use it");
        } else {
            ep.destroyInternal();
        }
    }

    /** Completes a close of {@code ep} that still waits for its callback. */
    static void removeLocalDisconnect(UcpEp ep) {
        UcpWorker worker = ep.worker();
        worker.progressQ.removeIf(
                Routine.LOCAL_DISCONNECT_PROGRESS,
                request -> localDisconnectRemoveFilter(new UcpRequest(worker, request), ep));
    }

    @Upstream("ucp_ep_local_disconnect_progress_remove_filter")
    private static boolean localDisconnectRemoveFilter(UcpRequest request, UcpEp ep) {
        boolean matches = request.ep().equals(ep);
        if (matches) {
            request.completeSend(request.status());
        }
        return matches;
    }
}
