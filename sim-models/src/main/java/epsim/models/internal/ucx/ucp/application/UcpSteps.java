package epsim.models.internal.ucx.ucp.application;

import epsim.core.Awaited;
import epsim.core.Sim;
import epsim.core.SimThread;
import epsim.models.Model;
import epsim.models.Peer;
import epsim.models.StepContext;
import epsim.models.internal.ucx.ucp.application.Handles.ContextHandle;
import epsim.models.internal.ucx.ucp.application.Handles.EpHandle;
import epsim.models.internal.ucx.ucp.application.Handles.Purpose;
import epsim.models.internal.ucx.ucp.application.Handles.RequestHandle;
import epsim.models.internal.ucx.ucp.application.Handles.WorkerHandle;
import epsim.models.internal.ucx.ucp.application.UcpContract.Access;
import epsim.models.internal.ucx.ucp.application.UcpContract.Lifetime;
import epsim.models.internal.ucx.ucp.application.UcpContract.Rule;
import epsim.models.internal.ucx.ucp.application.UcpContract.ThreadMode;
import epsim.models.internal.ucx.ucp.config.UcpConfig;
import epsim.models.internal.ucx.ucp.config.UcpVersion;
import epsim.models.internal.ucx.ucp.core.SendRequests;
import epsim.models.internal.ucx.ucp.core.UcpContext;
import epsim.models.internal.ucx.ucp.core.UcpWorker;
import epsim.models.internal.ucx.ucp.core.WorkerFlush;
import epsim.models.internal.ucx.ucp.transport.UcpPeer;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Turns a scenario's steps into calls of the library, and tells the {@link UcpContract} of each. */
public final class UcpSteps implements Model {
    private static final int NO_MEMORY = UcsStatus.NO_MEMORY.asResult();

    private final Sim sim;
    private final UcpVersion version;
    private final UcpConfig config;
    private final UcpContract contract;
    private final WorkerCalls calls;
    private final EndpointSteps endpoints;
    private final MemorySteps memory;
    private final MessageSteps messages;

    /** Complete before the first step. */
    private final List<UcpPeer> peers = new ArrayList<>();

    public UcpSteps(Sim sim, UcpVersion version, UcpConfig config) {
        this.sim = sim;
        this.version = version;
        this.config = config;
        contract = new UcpContract(sim);
        calls = new WorkerCalls(sim, contract);
        endpoints = new EndpointSteps(sim, contract, calls);
        memory = new MemorySteps(contract, calls);
        messages = new MessageSteps(sim, version, contract, calls, peers);
    }

    @Override
    public Peer peer(String name) {
        UcpPeer peer = new UcpPeer(sim, name);
        peers.add(peer);
        return peer;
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
            case "ep-create" -> endpoints.create(step);
            case "ep-flush" -> endpoints.on(step, endpoints::flush);
            case "ep-close" -> endpoints.on(step, endpoints::close);
            case "mem-map" -> memory.map(step);
            case "mem-unmap" -> memory.unmap(step);
            case "rkey-unpack" -> endpoints.on(step, memory::unpackKey);
            case "rkey-destroy" -> memory.destroyKey(step);
            case "put" -> memory.transfer(step, "a put", SendRequests::putNbx);
            case "get" -> memory.transfer(step, "a get", SendRequests::getNbx);
            case "tag-send" -> endpoints.on(step, messages::tagSend);
            case "tag-recv" -> messages.tagReceive(step, worker(step));
            case "tag-probe" -> messages.tagProbe(worker(step));
            case "peer-tag-send" -> messages.fromPeer(step, worker(step).worker().tm::arrive);
            case "am-handler" -> messages.setHandler(step, worker(step));
            case "am-send" -> endpoints.on(step, messages::amSend);
            case "am-recv" -> messages.amReceive(step, worker(step));
            case "peer-am-send" -> messages.amFromPeer(step, worker(step));
            case "request-wait" -> calls.await(request(step));
            case "request-cancel" -> calls.cancel(request(step));
            case "request-free" -> calls.free(request(step));
            case "reuse-buffer" -> calls.reuseBuffer(request(step));
            default -> Model.super.perform(name, step);
        };
    }

    @Override
    public boolean hadError(Object endpoint) {
        return ((EpHandle) endpoint).hasFailed();
    }

    private int init(StepContext step) {
        String name = step.fullName("name");
        UcpContext context = UcpContext.init(sim, version, config, name);
        if (context == null) {
            return NO_MEMORY;
        }
        Lifetime life = contract.begin(name, Rule.U13);
        step.define("name", new ContextHandle(context, life, step.flag("mt-workers-shared"), sim.ref()));
        return 0;
    }

    private int cleanup(ContextHandle context) {
        contract.end(context.life());
        context.context().cleanup();
        return 0;
    }

    private int createWorker(StepContext step) {
        ContextHandle context = step.object("context", ContextHandle.class);
        contract.use(context.life());
        SimThread thread = sim.currentThread();
        if (context.firstCreator().get() == null) {
            context.firstCreator().set(thread);
        }
        contract.require(
                context.workersShared() || thread.equals(context.firstCreator().get()),
                Rule.U14,
                context.life(),
                "has workers on different threads, but no mt_workers_shared");
        ThreadMode mode = ThreadMode.valueOf(step.word("thread-mode").toUpperCase(Locale.ROOT));
        String name = step.fullName("name");
        Lifetime life = contract.begin(name, Rule.U13);
        context.life().mustOutlive(life);
        UcpWorker worker = UcpWorker.create(context.context(), mode == ThreadMode.MULTI, name);
        if (worker == null) {
            contract.end(life);
            return NO_MEMORY;
        }
        step.define(
                "name",
                new WorkerHandle(
                        worker, context, new Access(life, mode, thread, sim.cell(0)), sim.channel(), sim.channel()));
        return 0;
    }

    private int destroyWorker(WorkerHandle worker) {
        calls.run(worker, worker.owner().life(), () -> {
            contract.end(worker.life());
            MessageSteps.releaseKeptData(worker);
            worker.worker().destroy();
        });
        return 0;
    }

    private int progress(StepContext step) {
        WorkerHandle worker = worker(step);
        if (step.has("until") || step.has("until-error")) {
            calls.progressUntil(worker, () -> awaitedBy(step), () -> hasAwaitedEnd(step) || hasAwaitedError(step));
        } else {
            calls.progressOnce(worker);
        }
        return 0;
    }

    private static Awaited awaitedBy(StepContext step) {
        return step.has("until")
                ? Awaited.fromThread("a thread that does not end")
                : Purpose.on(step.object("until-error", EpHandle.class), "the error of an endpoint")
                        .awaited();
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
        long result = calls.call(worker, () -> WorkerFlush.flushNbx(worker.worker()));
        return calls.track(
                step,
                worker,
                new Purpose("a flush of a worker", peers),
                result,
                contract.operation(Rule.U10),
                worker.puts().snapshot());
    }

    private static WorkerHandle worker(StepContext step) {
        return step.object("worker", WorkerHandle.class);
    }

    private static RequestHandle request(StepContext step) {
        return step.object("request", RequestHandle.class);
    }
}
