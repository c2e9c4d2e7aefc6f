package epsim.models.internal.ucx.ucp;

import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.CallbackQueue.Routine;
import epsim.models.internal.ucx.ucp.transport.Status;

/** Closing an endpoint, by flush or by force. */
@Upstream(file = "src/ucp/core/ucp_ep.c")
final class Closing {
    private Closing() {}

    static long close(Ep ep, boolean force) {
        return ep.worker().version.inPlace() ? closeNb(ep, force) : closeNbx(ep, force);
    }

    @Upstream("ucp_ep_close_nb")
    private static long closeNb(Ep ep, boolean force) {
        Worker worker = ep.worker();
        worker.enter();
        ep.setBits(Ep.FLAGS, Ep.CLOSED);
        long result = flushAndDisconnect(ep, force);
        worker.leave();
        return result;
    }

    @Upstream("ucp_ep_close_nbx")
    private static long closeNbx(Ep ep, boolean force) {
        Worker worker = ep.worker();
        worker.enter();
        ep.setBits(Ep.FLAGS, Ep.CLOSED);
        long result = Status.OK.asPointer();
        if (force) {
            Discarding.discardLanes(ep, Status.CANCELED);
            disconnected(ep, true);
        } else {
            result = flushAndDisconnect(ep, false);
        }
        worker.leave();
        return result;
    }

    private static long flushAndDisconnect(Ep ep, boolean cancel) {
        long result = EpFlush.start(ep, Request.Kind.CLOSE, cancel ? Request.CANCEL : 0, 0);
        if (result <= 0) {
            disconnected(ep, cancel);
        }
        return result;
    }

    /** A transport is calling, so its endpoint cannot be destroyed yet. */
    @Upstream("ucp_ep_close_flushed_callback")
    static void flushed(Request request) {
        request.ep().worker().callbacks.add(Routine.DISCONNECT, request.address());
    }

    @Upstream("ucp_ep_local_disconnect_progress")
    static void disconnectLater(Request request) {
        disconnected(request.ep(), request.hasAny(Request.FLAGS, Request.CANCEL));
        request.complete(request.status());
    }

    @Upstream("ucp_ep_disconnected")
    static void disconnected(Ep ep, boolean force) {
        Worker worker = ep.worker();
        if (worker.version.inPlace()) {
            Failures.cancelCallback(ep);
        }
        ep.clearBits(Ep.FLAGS, Ep.USED);
        if (ep.hasAny(Ep.FLAGS, Ep.REMOTE_CONNECTED) && !force) {
            worker.sim.note(() -> ep + " stays until its worker is destroyed, because the peer may still use it");
        } else {
            ep.destroy();
        }
    }

    /** Completes a close of {@code ep} that still waits for its callback. */
    static void cancelCallback(Ep ep) {
        Worker worker = ep.worker();
        worker.callbacks.removeIf(Routine.DISCONNECT, request -> completeIfCloses(new Request(worker, request), ep));
    }

    @Upstream("ucp_ep_local_disconnect_progress_remove_filter")
    private static boolean completeIfCloses(Request request, Ep ep) {
        boolean matches = request.ep().equals(ep);
        if (matches) {
            request.complete(request.status());
        }
        return matches;
    }
}
