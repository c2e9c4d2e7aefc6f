package epsim.models.internal.ucx.ucp.application;

import epsim.core.Awaited;
import epsim.core.Cell;
import epsim.core.Sim;
import epsim.core.SimThread;
import epsim.models.Model;
import epsim.models.Peer;
import epsim.models.StepContext;
import epsim.models.internal.ucx.ucp.application.Handles.ContextHandle;
import epsim.models.internal.ucx.ucp.application.Handles.EpHandle;
import epsim.models.internal.ucx.ucp.application.Handles.KeyHandle;
import epsim.models.internal.ucx.ucp.application.Handles.Purpose;
import epsim.models.internal.ucx.ucp.application.Handles.RequestHandle;
import epsim.models.internal.ucx.ucp.application.Handles.WorkerHandle;
import epsim.models.internal.ucx.ucp.application.UcpContract.Access;
import epsim.models.internal.ucx.ucp.application.UcpContract.Lifetime;
import epsim.models.internal.ucx.ucp.application.UcpContract.Rule;
import epsim.models.internal.ucx.ucp.application.UcpContract.ThreadMode;
import epsim.models.internal.ucx.ucp.config.UcpConfig;
import epsim.models.internal.ucx.ucp.config.UcpVersion;
import epsim.models.internal.ucx.ucp.core.EpClose;
import epsim.models.internal.ucx.ucp.core.EpFlush;
import epsim.models.internal.ucx.ucp.core.SendRequests;
import epsim.models.internal.ucx.ucp.core.UcpContext;
import epsim.models.internal.ucx.ucp.core.UcpEp;
import epsim.models.internal.ucx.ucp.core.UcpRkey;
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

    /** Complete before the first step. */
    private final List<UcpPeer> peers = new ArrayList<>();

    public UcpSteps(Sim sim, UcpVersion version, UcpConfig config) {
        this.sim = sim;
        this.version = version;
        this.config = config;
        contract = new UcpContract(sim);
        calls = new WorkerCalls(sim, contract);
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
                "name", new WorkerHandle(worker, context, new Access(life, mode, thread, sim.cell(0)), sim.channel()));
        return 0;
    }

    private int destroyWorker(WorkerHandle worker) {
        calls.run(worker, worker.owner().life(), () -> {
            contract.end(worker.life());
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
                operation(Rule.U10),
                worker.puts().snapshot());
    }

    private int createEndpoint(StepContext step) {
        WorkerHandle worker = worker(step);
        String name = step.fullName("name");
        boolean handlesErrors = step.word("err-mode").equals("peer");
        Cell error = sim.cell(0);
        UcpEp.ErrorHandler handler = status -> {
            sim.note(() -> "the error handler of " + name + " is called with " + status);
            error.set(status.code());
        };
        UcpPeer peer = step.object("to", UcpPeer.class);
        long result =
                calls.call(worker, () -> UcpEp.create(worker.worker(), peer, handlesErrors ? handler : null, name));
        if (result < 0) {
            return UcsStatus.ofPointer(result).asResult();
        }
        Lifetime life = contract.begin(name, Rule.U4);
        step.define(
                "name",
                new EpHandle(new UcpEp(sim.heap(), result), peer, worker, life, handlesErrors, error, sim.channel()));
        return 0;
    }

    private int flushEndpoint(StepContext step) {
        EpHandle ep = endpoint(step);
        long result = calls.call(ep, () -> EpFlush.flushNbx(ep.ep()));
        return calls.track(
                step,
                ep.owner(),
                Purpose.on(ep, "a flush of an endpoint"),
                result,
                operation(Rule.U10),
                ep.puts().snapshot());
    }

    private int closeEndpoint(StepContext step) {
        EpHandle ep = endpoint(step);
        boolean force = step.flag("force");
        contract.require(!force || ep.handlesErrors(), Rule.U3, ep.life(), "is closed by force in error mode NONE");
        contract.end(ep.life());
        long result = calls.call(ep.owner(), () -> EpClose.close(ep.ep(), force));
        return calls.track(
                step,
                ep.owner(),
                Purpose.on(ep, force ? "a forced close" : "a close"),
                result,
                operation(Rule.U4),
                List.of());
    }

    private int unpackKey(StepContext step) {
        EpHandle ep = endpoint(step);
        long address = calls.call(ep, () -> UcpRkey.unpack(ep.ep()));
        if (address == 0) {
            return NO_MEMORY;
        }
        Lifetime life = contract.begin(step.fullName("name"), Rule.U12);
        ep.life().mustOutlive(life);
        ep.owner().life().mustOutlive(life);
        step.define("name", new KeyHandle(new UcpRkey(ep.owner().worker(), address), ep, life));
        return 0;
    }

    private int destroyKey(KeyHandle key) {
        contract.end(key.life());
        calls.run(key.owner().owner(), key.owner().life(), key.key()::destroy);
        return 0;
    }

    private int tagSend(StepContext step) {
        EpHandle ep = endpoint(step);
        long result = calls.call(ep, () -> SendRequests.tagSendNbx(ep.ep()));
        return calls.track(step, ep.owner(), Purpose.on(ep, "a send"), result, operation(Rule.U10), List.of());
    }

    private int tagReceive(StepContext step) {
        WorkerHandle worker = worker(step);
        long result = calls.call(worker, worker.worker().tm::tagRecvNbx);
        return calls.track(step, worker, new Purpose("a receive", peers), result, operation(Rule.U10), List.of());
    }

    private int peerSend(StepContext step) {
        UcpPeer peer = step.object("from", UcpPeer.class);
        if (peer.isAlive()) {
            sim.post(() -> "a message of " + peer + " arrives", worker(step).worker().tm::arrive);
        }
        return 0;
    }

    private int put(StepContext step) {
        KeyHandle key = step.object("rkey", KeyHandle.class);
        contract.use(key.life());
        EpHandle ep = key.owner();
        Lifetime put = contract.begin("a put with it has finished", Rule.U12);
        key.life().mustOutlive(put);
        long result = calls.call(ep, () -> SendRequests.putNbx(ep.ep()));
        ep.puts().add(put);
        ep.owner().puts().add(put);
        return calls.track(step, ep.owner(), Purpose.on(ep, "a put"), result, put, List.of());
    }

    private Lifetime operation(Rule rule) {
        return contract.begin("the operation", rule);
    }

    private EpHandle endpoint(StepContext step) {
        EpHandle ep = step.object("ep", EpHandle.class);
        contract.use(ep.owner().life());
        contract.use(ep.life());
        return ep;
    }

    private static WorkerHandle worker(StepContext step) {
        return step.object("worker", WorkerHandle.class);
    }

    private static RequestHandle request(StepContext step) {
        return step.object("request", RequestHandle.class);
    }
}
