package epsim.models.internal.ucp;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Cell;
import epsim.core.Loop;
import epsim.core.Sim;
import epsim.core.SimThread;
import epsim.core.Upstream;
import epsim.models.Model;
import epsim.models.Peer;
import epsim.models.StepContext;
import epsim.models.internal.ucp.Handles.ContextHandle;
import epsim.models.internal.ucp.Handles.EpHandle;
import epsim.models.internal.ucp.Handles.KeyHandle;
import epsim.models.internal.ucp.Handles.RequestHandle;
import epsim.models.internal.ucp.Handles.WorkerHandle;
import epsim.models.internal.ucp.Monitor.Access;
import epsim.models.internal.ucp.Monitor.Lifetime;
import epsim.models.internal.ucp.Monitor.Rule;
import epsim.models.internal.ucp.Monitor.ThreadMode;
import epsim.models.internal.ucp.transport.RemoteProcess;
import epsim.models.internal.ucp.transport.Status;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** Turns a scenario's steps into calls of the library, and tells the {@link Monitor} of each. */
final class Application implements Model {
    private static final int NO_MEMORY = Status.NO_MEMORY.asResult();

    private final Sim sim;
    private final UcpVersion version;
    private final Settings settings;
    private final Monitor monitor;

    Application(Sim sim, UcpVersion version, Settings settings) {
        this.sim = sim;
        this.version = version;
        this.settings = settings;
        monitor = new Monitor(sim);
    }

    @Override
    public Peer peer(String name) {
        return new RemoteProcess(sim, name);
    }

    @Override
    public int perform(String name, StepContext step) {
        return switch (name) {
            case "init" -> init(step);
            case "cleanup" -> cleanup(step.object("context", ContextHandle.class));
            case "worker-create" -> createWorker(step);
            case "worker-destroy" -> destroyWorker(worker(step));
            case "worker-progress" -> progress(step);
            case "worker-flush" -> flushWorker(step);
            case "ep-create" -> createEndpoint(step);
            case "ep-flush" -> flushEndpoint(step);
            case "ep-close" -> closeEndpoint(step);
            case "rkey-unpack" -> unpackKey(step);
            case "rkey-destroy" -> destroyKey(step.object("rkey", KeyHandle.class));
            case "tag-send" -> tagSend(step);
            case "put" -> put(step);
            case "request-wait" -> await(request(step));
            case "request-free" -> free(request(step));
            case "reuse-buffer" -> reuseBuffer(request(step));
            default -> Model.super.perform(name, step);
        };
    }

    private int init(StepContext step) {
        String name = step.fullName("name");
        Context context = Context.init(sim, version, settings, name);
        if (context == null) {
            return NO_MEMORY;
        }
        Lifetime life = monitor.begin(name, Rule.U13);
        step.define("name", new ContextHandle(context, life, step.flag("mt-workers-shared"), sim.ref()));
        return 0;
    }

    private int cleanup(ContextHandle context) {
        monitor.end(context.life());
        context.context().cleanup();
        return 0;
    }

    private int createWorker(StepContext step) {
        ContextHandle context = step.object("context", ContextHandle.class);
        monitor.use(context.life());
        SimThread thread = sim.currentThread();
        if (context.firstCreator().get() == null) {
            context.firstCreator().set(thread);
        }
        monitor.require(
                context.workersShared() || thread.equals(context.firstCreator().get()),
                Rule.U14,
                context.life(),
                "has workers on different threads, but no mt_workers_shared");
        ThreadMode mode = ThreadMode.valueOf(step.word("thread-mode").toUpperCase(Locale.ROOT));
        String name = step.fullName("name");
        Worker worker = Worker.create(context.context(), mode == ThreadMode.MULTI, name);
        if (worker == null) {
            return NO_MEMORY;
        }
        Lifetime life = monitor.begin(name, Rule.U13);
        context.life().mustOutlive(life);
        step.define("name", new WorkerHandle(worker, new Access(life, mode, thread), sim.channel()));
        return 0;
    }

    private int destroyWorker(WorkerHandle worker) {
        monitor.enter(worker.access());
        monitor.end(worker.access().worker());
        worker.worker().destroy();
        return 0;
    }

    private int progress(StepContext step) {
        WorkerHandle worker = worker(step);
        if (step.has("until") || step.has("until-error")) {
            progressUntil(
                    worker,
                    () -> (step.has("until") && step.hasEnded("until"))
                            || (step.has("until-error")
                                    && step.object("until-error", EpHandle.class)
                                                    .error()
                                                    .get()
                                            != 0));
        } else {
            progressOnce(worker);
        }
        return 0;
    }

    private void progressUntil(WorkerHandle worker, BooleanSupplier done) {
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

    private void progressOnce(WorkerHandle worker) {
        monitor.enter(worker.access());
        worker.worker().progress();
        monitor.leave(worker.access());
    }

    private int flushWorker(StepContext step) {
        WorkerHandle worker = worker(step);
        long result = call(worker, () -> WorkerFlush.flush(worker.worker()));
        return track(step, worker, result, operation(Rule.U10), worker.puts().snapshot());
    }

    private int createEndpoint(StepContext step) {
        WorkerHandle worker = worker(step);
        String name = step.fullName("name");
        boolean handlesErrors = step.word("err-mode").equals("peer");
        Cell error = sim.cell(0);
        Ep.ErrorHandler handler = status -> {
            sim.note(() -> "the error handler of " + name + " is called with " + status);
            error.set(status.code());
        };
        RemoteProcess peer = step.object("to", RemoteProcess.class);
        long result = call(worker, () -> Ep.create(worker.worker(), peer, handlesErrors ? handler : null, name));
        if (result < 0) {
            return Status.ofPointer(result).asResult();
        }
        Lifetime life = monitor.begin(name, Rule.U4);
        step.define(
                "name", new EpHandle(new Ep(sim.heap(), result), worker, life, handlesErrors, error, sim.channel()));
        return 0;
    }

    private int flushEndpoint(StepContext step) {
        EpHandle ep = endpoint(step);
        long result = call(ep.owner(), () -> EpFlush.flush(ep.ep()));
        return track(step, ep.owner(), result, operation(Rule.U10), ep.puts().snapshot());
    }

    private int closeEndpoint(StepContext step) {
        EpHandle ep = endpoint(step);
        boolean force = step.flag("force");
        monitor.require(!force || ep.handlesErrors(), Rule.U3, ep.life(), "is closed by force in error mode NONE");
        monitor.end(ep.life());
        long result = call(ep.owner(), () -> Closing.close(ep.ep(), force));
        return track(step, ep.owner(), result, operation(Rule.U4), List.of());
    }

    private int unpackKey(StepContext step) {
        EpHandle ep = endpoint(step);
        monitor.enter(ep.owner().access());
        RemoteKey key = RemoteKey.unpack(ep.ep());
        monitor.leave(ep.owner().access());
        if (key == null) {
            return NO_MEMORY;
        }
        Lifetime life = monitor.begin(step.fullName("name"), Rule.U12);
        ep.life().mustOutlive(life);
        ep.owner().access().worker().mustOutlive(life);
        step.define("name", new KeyHandle(key, ep, life));
        return 0;
    }

    private int destroyKey(KeyHandle key) {
        monitor.end(key.life());
        key.key().destroy();
        return 0;
    }

    private int tagSend(StepContext step) {
        EpHandle ep = endpoint(step);
        long result = call(ep.owner(), () -> Sending.tagSend(ep.ep()));
        return track(step, ep.owner(), result, operation(Rule.U10), List.of());
    }

    private int put(StepContext step) {
        KeyHandle key = step.object("rkey", KeyHandle.class);
        monitor.use(key.life());
        EpHandle ep = key.owner();
        Lifetime put = monitor.begin("a put with it has finished", Rule.U12);
        key.life().mustOutlive(put);
        long result = call(ep.owner(), () -> Sending.put(ep.ep()));
        ep.puts().add(put);
        ep.owner().puts().add(put);
        return track(step, ep.owner(), result, put, List.of());
    }

    /** Names the result of a call that does not block, or frees it, or waits for it, as the step asks. */
    private int track(StepContext step, WorkerHandle worker, long result, Lifetime operation, List<Lifetime> flushed) {
        boolean isClose = operation.rule() == Rule.U4;
        Lifetime life = monitor.begin(
                step.has("request") ? step.fullName("request") : "the request", isClose ? Rule.U4 : Rule.U9);
        List<Lifetime> finishes =
                ImmutableList.<Lifetime>builder().add(operation).addAll(flushed).build();
        RequestHandle request = new RequestHandle(result, worker, life, finishes);
        if (result <= 0) {
            finishes.forEach(monitor::learnOfEnd);
        } else if (isClose) {
            worker.access().worker().mustOutlive(life);
        }
        if (step.has("request")) {
            step.define("request", request);
            return result < 0 ? Status.ofPointer(result).asResult() : 0;
        }
        return await(request);
    }

    private int await(RequestHandle request) {
        monitor.use(request.life());
        Status status;
        if (request.pointer() <= 0) {
            status = Status.ofPointer(request.pointer());
        } else {
            monitor.use(request.owner().access().worker());
            progressUntil(request.owner(), () -> request.request().checkStatus() != Status.INPROGRESS);
            status = request.request().checkStatus();
            request.finishes().forEach(monitor::learnOfEnd);
        }
        free(request);
        return status.asResult();
    }

    @CanIgnoreReturnValue
    private int free(RequestHandle request) {
        monitor.end(request.life());
        if (request.pointer() > 0) {
            monitor.enter(request.owner().access());
            request.request().free();
            monitor.leave(request.owner().access());
        }
        return 0;
    }

    private int reuseBuffer(RequestHandle request) {
        monitor.require(
                request.finishes().get(0).hasEnded(),
                Rule.U10,
                request.life(),
                "is not known to have finished, and its buffer is written to");
        return 0;
    }

    private long call(WorkerHandle worker, LongSupplier call) {
        monitor.enter(worker.access());
        long result = call.getAsLong();
        monitor.leave(worker.access());
        return result;
    }

    private Lifetime operation(Rule rule) {
        return monitor.begin("the operation", rule);
    }

    private EpHandle endpoint(StepContext step) {
        EpHandle ep = step.object("ep", EpHandle.class);
        monitor.use(ep.owner().access().worker());
        monitor.use(ep.life());
        return ep;
    }

    private static WorkerHandle worker(StepContext step) {
        return step.object("worker", WorkerHandle.class);
    }

    private static RequestHandle request(StepContext step) {
        return step.object("request", RequestHandle.class);
    }
}
