package epsim.models.internal.ucx.ucp.application;

import epsim.models.StepContext;
import epsim.models.internal.ucx.ucp.application.Handles.ContextHandle;
import epsim.models.internal.ucx.ucp.application.Handles.EpHandle;
import epsim.models.internal.ucx.ucp.application.Handles.KeyHandle;
import epsim.models.internal.ucx.ucp.application.Handles.MemoryHandle;
import epsim.models.internal.ucx.ucp.application.Handles.Purpose;
import epsim.models.internal.ucx.ucp.application.UcpContract.Lifetime;
import epsim.models.internal.ucx.ucp.application.UcpContract.Rule;
import epsim.models.internal.ucx.ucp.core.UcpEp;
import epsim.models.internal.ucx.ucp.core.UcpMemory;
import epsim.models.internal.ucx.ucp.core.UcpRkey;
import epsim.models.internal.ucx.ucp.transport.UcsStatus;
import java.util.List;
import java.util.function.ToLongFunction;

/** The steps that map memory, unpack remote keys, and put and get with them. */
final class MemorySteps {
    private static final int NO_MEMORY = UcsStatus.NO_MEMORY.asResult();

    private final UcpContract contract;
    private final WorkerCalls calls;

    MemorySteps(UcpContract contract, WorkerCalls calls) {
        this.contract = contract;
        this.calls = calls;
    }

    int map(StepContext step) {
        ContextHandle context = step.object("context", ContextHandle.class);
        contract.use(context.life());
        UcpMemory memory = UcpMemory.map(context.context(), step.flag("allocate"));
        if (memory == null) {
            return NO_MEMORY;
        }
        Lifetime life = contract.begin(step.fullName("name"), Rule.U15);
        context.life().mustOutlive(life);
        step.define("name", new MemoryHandle(memory, life));
        return 0;
    }

    int unmap(StepContext step) {
        MemoryHandle memory = step.object("memory", MemoryHandle.class);
        contract.end(memory.life());
        memory.memory().unmap();
        return 0;
    }

    int unpackKey(StepContext step, EpHandle ep) {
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

    int destroyKey(StepContext step) {
        KeyHandle key = step.object("rkey", KeyHandle.class);
        contract.end(key.life());
        calls.run(key.owner().owner(), key.owner().life(), key.key()::destroy);
        return 0;
    }

    /** @param what "a put" or "a get" */
    int transfer(StepContext step, String what, ToLongFunction<UcpEp> call) {
        KeyHandle key = step.object("rkey", KeyHandle.class);
        contract.use(key.life());
        EpHandle ep = key.owner();
        Lifetime transfer = contract.begin(what + " with it has finished", Rule.U12);
        key.life().mustOutlive(transfer);
        if (step.has("memory")) {
            Lifetime memory = step.object("memory", MemoryHandle.class).life();
            contract.use(memory);
            memory.mustOutlive(transfer.under(Rule.U15));
        }
        long result = calls.call(ep, () -> call.applyAsLong(ep.ep()));
        ep.puts().add(transfer);
        ep.owner().puts().add(transfer);
        return calls.track(step, ep.owner(), Purpose.on(ep, what), result, transfer, List.of());
    }
}
