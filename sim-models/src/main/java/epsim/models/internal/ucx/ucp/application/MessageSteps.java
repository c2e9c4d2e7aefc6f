package epsim.models.internal.ucx.ucp.application;

import epsim.core.Sim;
import epsim.models.StepContext;
import epsim.models.internal.ucx.ucp.application.Handles.EpHandle;
import epsim.models.internal.ucx.ucp.application.Handles.Purpose;
import epsim.models.internal.ucx.ucp.application.Handles.WorkerHandle;
import epsim.models.internal.ucx.ucp.application.UcpContract.Rule;
import epsim.models.internal.ucx.ucp.config.UcpVersion;
import epsim.models.internal.ucx.ucp.core.AmReceive;
import epsim.models.internal.ucx.ucp.core.AmSend;
import epsim.models.internal.ucx.ucp.core.SendRequests;
import epsim.models.internal.ucx.ucp.transport.UcpPeer;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** The steps that send and receive tagged and active messages. */
final class MessageSteps {
    private final Sim sim;
    private final UcpVersion version;
    private final UcpContract contract;
    private final WorkerCalls calls;
    private final List<UcpPeer> peers;

    MessageSteps(Sim sim, UcpVersion version, UcpContract contract, WorkerCalls calls, List<UcpPeer> peers) {
        this.sim = sim;
        this.version = version;
        this.contract = contract;
        this.calls = calls;
        this.peers = peers;
    }

    int tagSend(StepContext step, EpHandle ep) {
        return send(step, ep, () -> SendRequests.tagSendNbx(ep.ep()));
    }

    int amSend(StepContext step, EpHandle ep) {
        requireActiveMessages(ep.owner());
        return send(step, ep, () -> AmSend.sendNbx(ep.ep(), step.flag("copy-header")));
    }

    private int send(StepContext step, EpHandle ep, LongSupplier call) {
        long result = calls.call(ep, call);
        return calls.track(step, ep.owner(), Purpose.on(ep, "a send"), result, contract.operation(Rule.U10), List.of());
    }

    int tagReceive(StepContext step, WorkerHandle worker) {
        long result = calls.call(worker, worker.worker().tm::tagRecvNbx);
        return calls.track(
                step, worker, new Purpose("a receive", peers), result, contract.operation(Rule.U10), List.of());
    }

    int tagProbe(WorkerHandle worker) {
        long message = calls.call(worker, worker.worker().tm::probeNb);
        if (message != 0) {
            calls.run(worker, worker.life(), () -> worker.worker().tm.msgRecvNbx(message));
        }
        return 0;
    }

    int fromPeer(StepContext step, Runnable arrival) {
        UcpPeer peer = step.object("from", UcpPeer.class);
        if (peer.isAlive()) {
            sim.post(() -> "a message of " + peer + " arrives", arrival);
        }
        return 0;
    }

    int amFromPeer(StepContext step, WorkerHandle worker) {
        requireActiveMessages(worker);
        AmReceive.Message message = new AmReceive.Message((int) step.number("id"), step.flag("long"));
        return fromPeer(step, () -> worker.worker().am.arrive(message));
    }

    int setHandler(StepContext step, WorkerHandle worker) {
        requireActiveMessages(worker);
        boolean keeps = step.flag("keep");
        AmReceive.Handler handler = descriptor -> {
            worker.messages().add(keeps ? descriptor : 0);
            return keeps;
        };
        long result =
                calls.call(worker, () -> worker.worker().am.setRecvHandler((int) step.number("id"), keeps, handler));
        return UcsStatus.ofPointer(result).asResult();
    }

    int amReceive(StepContext step, WorkerHandle worker) {
        calls.progressUntil(
                worker,
                new Purpose("an active message", peers)::awaited,
                () -> !worker.messages().isEmpty());
        Long data = worker.messages().poll();
        if (data == null) {
            // Another thread was quicker.
            return amReceive(step, worker);
        } else if (data != 0) {
            AmReceive am = worker.worker().am;
            LongConsumer take = step.word("by").equals("receive") ? am::recvDataNbx : am::dataRelease;
            calls.run(worker, worker.life(), () -> take.accept(data));
        }
        return 0;
    }

    /** The application gives back what its handlers have kept and no step has taken. */
    static void releaseKeptData(WorkerHandle worker) {
        for (long data : worker.messages().snapshot()) {
            if (data != 0) {
                worker.worker().am.dataRelease(data);
            }
        }
    }

    private void requireActiveMessages(WorkerHandle worker) {
        contract.require(
                !version.inPlace(),
                Rule.U16,
                worker.life(),
                "has no ucp_am_send_nbx and no handlers for it in this release");
    }
}
