package epsim.models.internal.ucx.ucp.core;

import epsim.core.Cell;
import epsim.core.Loop;
import epsim.core.Upstream;
import epsim.models.internal.ucx.ucp.config.UcpFix;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;

/**
 * Keepalive, from the release on in which UCP runs it on tcp. A round walks the worker's endpoints with a cursor, which
 * stays where it is if the round ends early or has to wait.
 */
@Upstream(file = "src/ucp/core/ucp_worker.c")
final class Keepalive {
    private final UcpWorker worker;
    private final boolean isOn;
    private final Cell isRegistered;
    private final Cell isDue;
    private final Cell intervalsBegun;

    Keepalive(UcpWorker worker) {
        this.worker = worker;
        isOn = worker.config.keepaliveRounds() > 0 && worker.version.has(UcpFix.KEEPALIVE_LANE);
        isRegistered = worker.sim.cell(0);
        isDue = worker.sim.cell(0);
        intervalsBegun = worker.sim.cell(0);
    }

    @Upstream("ucp_worker_keepalive_add_ep")
    void addEp(UcpEp ep) {
        if (isOn && hasKeepaliveLane(ep)) {
            isRegistered.set(1);
            if (intervalsBegun.get() == 0) {
                beginInterval();
            }
        }
    }

    @Upstream("ucp_worker_keepalive_remove_ep")
    void removeEp(UcpEp ep) {
        if (!isOn || !(hasKeepaliveLane(ep) || worker.version.has(UcpFix.KEEPALIVE_LEAVES_ANY_EP))) {
            return;
        }
        if (worker.get(UcpWorker.KEEPALIVE_ITER) == UcpEp.EP_LIST.in(ep.ext())) {
            advance();
            if (isAtHead()) {
                complete();
            }
        }
    }

    void progress() {
        if (isOn && isRegistered.get() != 0 && isDue.get() != 0) {
            doKeepaliveProgress();
        }
    }

    @Upstream("ucp_worker_do_keepalive_progress")
    private void doKeepaliveProgress() {
        worker.asyncBlock();
        if (worker.sim.heap().lists().isEmpty(worker.at(UcpWorker.ALL_EPS))) {
            isRegistered.set(0);
        } else {
            Loop loop = worker.sim.loop();
            for (loop.lap(); doEpKeepalive(); loop.lap()) {
                if (worker.add(UcpWorker.KEEPALIVE_EP_COUNT, 1) >= worker.config.keepaliveNumEps() || isAtHead()) {
                    complete();
                    break;
                }
            }
        }
        worker.asyncUnblock();
    }

    /** Returns false if the lane has no room, so that the next progress call must try this endpoint again. */
    @Upstream("ucp_worker_do_ep_keepalive")
    private boolean doEpKeepalive() {
        if (!isAtHead()) {
            UcpEp ep =
                    UcpEp.fromExt(worker.sim.heap(), UcpEp.EP_LIST.containerOf(worker.get(UcpWorker.KEEPALIVE_ITER)));
            if (!ep.hasAny(UcpEp.FLAGS, UcpEp.FAILED) && hasKeepaliveLane(ep)) {
                boolean byMessage =
                        worker.version.has(UcpFix.KEEPALIVE_BY_MESSAGE) && ep.hasAny(UcpEp.FLAGS, UcpEp.REMOTE_ID);
                if ((byMessage ? ep.lane(0).amBcopy() : ep.lane(0).check()) == UcsStatus.NO_RESOURCE) {
                    return false;
                }
            }
        }
        advance();
        return true;
    }

    @Upstream("ucp_worker_keepalive_complete")
    private void complete() {
        worker.set(UcpWorker.KEEPALIVE_EP_COUNT, 0);
        if (isDue.get() != 0) {
            isDue.set(0);
            beginInterval();
        }
    }

    /** An interval is far longer than any call, so it may end between any two. Their number is bounded, so that a run ends. */
    private void beginInterval() {
        if (intervalsBegun.get() < worker.config.keepaliveRounds()) {
            intervalsBegun.add(1);
            worker.sim.post(() -> "a keepalive interval ends", () -> isDue.set(1));
        }
    }

    private void advance() {
        worker.set(UcpWorker.KEEPALIVE_ITER, worker.sim.heap().lists().next(worker.get(UcpWorker.KEEPALIVE_ITER)));
    }

    private boolean isAtHead() {
        return worker.get(UcpWorker.KEEPALIVE_ITER) == worker.at(UcpWorker.ALL_EPS);
    }

    private static boolean hasKeepaliveLane(UcpEp ep) {
        return ep.hasAny(UcpEp.FLAGS, UcpEp.ERR_MODE_PEER);
    }
}
