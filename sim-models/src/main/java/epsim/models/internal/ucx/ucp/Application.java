package epsim.models.internal.ucx.ucp;

import epsim.core.Cell;
import epsim.core.Sim;
import epsim.core.SimThread;
import epsim.models.Model;
import epsim.models.Peer;
import epsim.models.StepContext;
import epsim.models.internal.ucx.ucp.Handles.ContextHandle;
import epsim.models.internal.ucx.ucp.Handles.EpHandle;
import epsim.models.internal.ucx.ucp.Handles.KeyHandle;
import epsim.models.internal.ucx.ucp.Handles.RequestHandle;
import epsim.models.internal.ucx.ucp.Handles.WorkerHandle;
import epsim.models.internal.ucx.ucp.Monitor.Access;
import epsim.models.internal.ucx.ucp.Monitor.Lifetime;
import epsim.models.internal.ucx.ucp.Monitor.Rule;
import epsim.models.internal.ucx.ucp.Monitor.ThreadMode;
import epsim.models.internal.ucx.ucp.transport.RemoteProcess;
import epsim.models.internal.ucx.ucp.transport.Status;
import java.util.List;
import java.util.Locale;

/** Turns a scenario's steps into calls of the library, and tells the {@link Monitor} of each. */
final class Application implements Model {
    private static final int NO_MEMORY = Status.NO_MEMORY.asResult();

    private final Sim sim;
    private final UcpVersion version;
    private final Settings settings;
    private final Monitor monitor;
    private final Calls calls;

    Application(Sim sim, UcpVersion version, Settings settings) {
        this.sim = sim;
        this.version = version;
        this.settings = settings;
        monitor = new Monitor(sim);
        calls = new Calls(sim, monitor);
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
            case "tag-recv" -> tagReceive(step);
            case "peer-tag-send" -> peerSend(step);
            case "put" -> put(step);
            case "request-wait" -> calls.await(request(step));
            case "request-cancel" -> calls.cancel(request(step));
            case "request-free" -> calls.free(request(step));
            case "reuse-buffer" -> calls.reuseBuffer(request(step));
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
            calls.progressUntil(worker, () -> hasAwaitedEnd(step) || hasAwaitedError(step));
        } else {
            calls.progressOnce(worker);
        }
        return 0;
    }

    private static boolean hasAwaitedEnd(StepContext step) {
        return step.has("until") && step.hasEnded("until");
    }

    private static boolean hasAwaitedError(StepContext step) {
        return step.has("until-error")
                && step.object("until-error", EpHandle.class).hasFailed();
    }

    private int flushWorker(StepContext step) {
        WorkerHandle worker = worker(step);
        long result = calls.call(worker, () -> WorkerFlush.flush(worker.worker()));
        return calls.track(
                step, worker, result, operation(Rule.U10), worker.puts().snapshot());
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
        long result = calls.call(worker, () -> Ep.create(worker.worker(), peer, handlesErrors ? handler : null, name));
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
        long result = calls.call(ep.owner(), () -> EpFlush.flush(ep.ep()));
        return calls.track(
                step, ep.owner(), result, operation(Rule.U10), ep.puts().snapshot());
    }

    private int closeEndpoint(StepContext step) {
        EpHandle ep = endpoint(step);
        boolean force = step.flag("force");
        monitor.require(!force || ep.handlesErrors(), Rule.U3, ep.life(), "is closed by force in error mode NONE");
        monitor.end(ep.life());
        long result = calls.call(ep.owner(), () -> Closing.close(ep.ep(), force));
        return calls.track(step, ep.owner(), result, operation(Rule.U4), List.of());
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
        long result = calls.call(ep.owner(), () -> Sending.tagSend(ep.ep()));
        return calls.track(step, ep.owner(), result, operation(Rule.U10), List.of());
    }

    private int tagReceive(StepContext step) {
        WorkerHandle worker = worker(step);
        long result = calls.call(worker, worker.worker().receiving::receive);
        return calls.track(step, worker, result, operation(Rule.U10), List.of());
    }

    private int peerSend(StepContext step) {
        RemoteProcess peer = step.object("from", RemoteProcess.class);
        if (peer.isAlive()) {
            sim.post(() -> "a message of " + peer + " arrives", worker(step).worker().receiving::arrive);
        }
        return 0;
    }

    private int put(StepContext step) {
        KeyHandle key = step.object("rkey", KeyHandle.class);
        monitor.use(key.life());
        EpHandle ep = key.owner();
        Lifetime put = monitor.begin("a put with it has finished", Rule.U12);
        key.life().mustOutlive(put);
        long result = calls.call(ep.owner(), () -> Sending.put(ep.ep()));
        ep.puts().add(put);
        ep.owner().puts().add(put);
        return calls.track(step, ep.owner(), result, put, List.of());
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
