package epsim.models.internal.ucx.ucp.application;

import static java.util.Objects.requireNonNull;

import epsim.core.Ref;
import epsim.core.Sim;
import epsim.models.StepContext;
import epsim.models.internal.ucx.ucp.application.Handles.EpHandle;
import epsim.models.internal.ucx.ucp.application.Handles.Purpose;
import epsim.models.internal.ucx.ucp.application.Handles.WorkerHandle;
import epsim.models.internal.ucx.ucp.application.UcpContract.Rule;
import epsim.models.internal.ucx.ucp.core.EpClose;
import epsim.models.internal.ucx.ucp.core.EpFlush;
import epsim.models.internal.ucx.ucp.core.UcpEp;
import epsim.models.internal.ucx.ucp.core.UcpRequest;
import epsim.models.internal.ucx.ucp.transport.UcpPeer;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;
import java.util.List;
import java.util.function.ToIntBiFunction;

/** The steps that open, flush and close endpoints, and the application's error handler. */
final class EndpointSteps {
    private final Sim sim;
    private final UcpContract contract;
    private final WorkerCalls calls;

    EndpointSteps(Sim sim, UcpContract contract, WorkerCalls calls) {
        this.sim = sim;
        this.contract = contract;
        this.calls = calls;
    }

    int create(StepContext step) {
        WorkerHandle worker = step.object("worker", WorkerHandle.class);
        String name = step.fullName("name");
        boolean handlesErrors = step.word("err-mode").equals("peer");
        boolean closes = step.word("on-error").equals("close");
        Ref<EpHandle> made = sim.ref();
        UcpEp.ErrorHandler handler = status -> handleError(requireNonNull(made.get()), status, closes);
        UcpPeer peer = step.object("to", UcpPeer.class);
        long result = calls.call(
                worker,
                () -> UcpEp.create(
                        worker.worker(),
                        peer,
                        handlesErrors ? handler : null,
                        name,
                        ep -> made.set(new EpHandle(
                                ep,
                                peer,
                                worker,
                                contract.begin(name, Rule.U4),
                                handlesErrors,
                                sim.cell(0),
                                sim.channel(),
                                sim.cell(0)))));
        if (result < 0) {
            return UcsStatus.ofPointer(result).asResult();
        }
        step.define("name", requireNonNull(made.get()));
        return 0;
    }

    private void handleError(EpHandle ep, UcsStatus status, boolean closes) {
        sim.note(() -> "the error handler of " + ep.ep() + " is called with " + status);
        ep.error().set(status.code());
        // Another thread may have begun its close, and be waiting for the worker's lock.
        if (closes && !ep.life().hasEnded()) {
            contract.end(ep.life());
            ep.closedByHandler().set(1);
            long request = EpClose.close(ep.ep(), true);
            if (request > 0) {
                new UcpRequest(ep.owner().worker(), request).free();
            }
        }
    }

    /** Performs a step on an endpoint. An application whose handler has closed it knows that, and makes no call. */
    int on(StepContext step, ToIntBiFunction<StepContext, EpHandle> action) {
        EpHandle ep = step.object("ep", EpHandle.class);
        contract.use(ep.owner().life());
        if (ep.closedByHandler().get() != 0) {
            return UcsStatus.of(ep.error().get()).asResult();
        }
        contract.use(ep.life());
        return action.applyAsInt(step, ep);
    }

    int flush(StepContext step, EpHandle ep) {
        long result = calls.call(ep, () -> EpFlush.flushNbx(ep.ep()));
        return calls.track(
                step,
                ep.owner(),
                Purpose.on(ep, "a flush of an endpoint"),
                result,
                contract.operation(Rule.U10),
                ep.puts().snapshot());
    }

    int close(StepContext step, EpHandle ep) {
        boolean force = step.flag("force") || (step.flag("force-if-error") && ep.hasFailed());
        contract.require(!force || ep.handlesErrors(), Rule.U3, ep.life(), "is closed by force in error mode NONE");
        contract.end(ep.life());
        long result = calls.call(ep.owner(), () -> EpClose.close(ep.ep(), force));
        return calls.track(
                step,
                ep.owner(),
                Purpose.on(ep, force ? "a forced close" : "a close"),
                result,
                contract.operation(Rule.U4),
                List.of());
    }
}
