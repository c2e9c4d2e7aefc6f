package epsim.models.internal.ucx.ucp.application;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Awaited;
import epsim.core.Loop;
import epsim.core.Sim;
import epsim.core.Upstream;
import epsim.models.StepContext;
import epsim.models.internal.ucx.ucp.application.Handles.EpHandle;
import epsim.models.internal.ucx.ucp.application.Handles.Purpose;
import epsim.models.internal.ucx.ucp.application.Handles.RequestHandle;
import epsim.models.internal.ucx.ucp.application.Handles.WorkerHandle;
import epsim.models.internal.ucx.ucp.application.UcpContract.Lifetime;
import epsim.models.internal.ucx.ucp.application.UcpContract.Rule;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** How the application calls a worker, and what it does with the requests that it gets back. */
final class WorkerCalls {
    private final Sim sim;
    private final UcpContract contract;

    WorkerCalls(Sim sim, UcpContract contract) {
        this.sim = sim;
        this.contract = contract;
    }

    /** Names the result of a call that does not block, or frees it, or waits for it, as the step asks. */
    int track(
            StepContext step,
            WorkerHandle worker,
            Purpose purpose,
            long result,
            Lifetime operation,
            List<Lifetime> flushed) {
        boolean isClose = operation.rule() == Rule.U4;
        Lifetime life = contract.begin(
                step.has("request") ? step.fullName("request") : "the request", isClose ? Rule.U4 : Rule.U9);
        List<Lifetime> finishes =
                ImmutableList.<Lifetime>builder().add(operation).addAll(flushed).build();
        RequestHandle request = new RequestHandle(result, worker, purpose, life, finishes);
        if (result <= 0) {
            finishes.forEach(contract::learnOfEnd);
        } else if (isClose) {
            worker.life().mustOutlive(life);
        }
        if (step.has("request")) {
            step.define("request", request);
            return result < 0 ? UcsStatus.ofPointer(result).asResult() : 0;
        }
        return await(request);
    }

    int await(RequestHandle request) {
        long statusPointer = contract.during(
                request.life(),
                () -> request.pointer() <= 0
                        ? request.pointer()
                        : contract.during(request.owner().life(), () -> progressToCompletion(request)));
        free(request);
        return UcsStatus.ofPointer(statusPointer).asResult();
    }

    private long progressToCompletion(RequestHandle request) {
        progressUntil(
                request.owner(),
                request.purpose()::awaited,
                () -> request.request().checkStatus() != UcsStatus.INPROGRESS);
        request.finishes().forEach(contract::learnOfEnd);
        return request.request().checkStatus().asPointer();
    }

    @CanIgnoreReturnValue
    int free(RequestHandle request) {
        contract.end(request.life());
        if (request.pointer() > 0) {
            run(request.owner(), request.owner().life(), request.request()::free);
        }
        return 0;
    }

    int cancel(RequestHandle request) {
        contract.use(request.life());
        if (request.pointer() > 0) {
            WorkerHandle owner = request.owner();
            run(owner, request.life(), () -> owner.worker().tm.requestCancel(request.request()));
            contract.cancelled(request.life(), owner.access());
        }
        return 0;
    }

    int reuseBuffer(RequestHandle request) {
        contract.require(
                request.finishes().get(0).hasEnded(),
                Rule.U10,
                request.life(),
                "is not known to have finished, and its buffer is written to");
        return 0;
    }

    long call(WorkerHandle worker, LongSupplier call) {
        return contract.onWorker(worker.access(), call);
    }

    long call(EpHandle ep, LongSupplier call) {
        return call(ep.owner(), () -> contract.during(ep.life(), call));
    }

    /** As {@link #call}, for a function that returns nothing. */
    void run(WorkerHandle worker, Lifetime used, Runnable call) {
        contract.onWorker(
                worker.access(),
                () -> contract.during(used, () -> {
                    call.run();
                    return 0;
                }));
    }

    void progressUntil(WorkerHandle worker, Supplier<Awaited> awaited, BooleanSupplier done) {
        sim.waitsFor(() -> List.of(awaited.get()));
        Loop loop = sim.pollingLoop();
        lap(loop);
        while (!done.getAsBoolean()) {
            progressOnce(worker);
            sim.call(() -> "ucp_worker_progress(" + worker.worker() + ")");
            lap(loop);
        }
    }

    /** A debugger finds a thread that polls in vain inside this function, so the report of a hang names it too. */
    @Upstream(value = "ucp_worker_progress", file = "src/ucp/core/ucp_worker.c")
    private static void lap(Loop loop) {
        loop.lap();
    }

    void progressOnce(WorkerHandle worker) {
        run(worker, worker.life(), worker.worker()::progress);
    }
}
