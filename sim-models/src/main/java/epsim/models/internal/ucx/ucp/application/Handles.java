package epsim.models.internal.ucx.ucp.application;

import epsim.core.Awaited;
import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Ref;
import epsim.core.SimThread;
import epsim.models.internal.ucx.ucp.application.UcpContract.Access;
import epsim.models.internal.ucx.ucp.application.UcpContract.Lifetime;
import epsim.models.internal.ucx.ucp.core.UcpContext;
import epsim.models.internal.ucx.ucp.core.UcpEp;
import epsim.models.internal.ucx.ucp.core.UcpMemory;
import epsim.models.internal.ucx.ucp.core.UcpRequest;
import epsim.models.internal.ucx.ucp.core.UcpRkey;
import epsim.models.internal.ucx.ucp.core.UcpWorker;
import epsim.models.internal.ucx.ucp.transport.UcpPeer;
import java.util.List;

/** What a scenario's names stand for: an object of the library, and what {@link UcpContract} knows of it. */
final class Handles {
    private Handles() {}

    /** @param firstCreator the thread that made the context's first worker */
    record ContextHandle(UcpContext context, Lifetime life, boolean workersShared, Ref<SimThread> firstCreator) {}

    record MemoryHandle(UcpMemory memory, Lifetime life) {}

    /**
     * @param puts the puts and gets that the application has started on its endpoints
     * @param messages for each active message that a handler has had, the data that it kept, or NULL
     */
    record WorkerHandle(
            UcpWorker worker, ContextHandle owner, Access access, Channel<Lifetime> puts, Channel<Long> messages) {
        Lifetime life() {
            return access.worker();
        }
    }

    /**
     * @param error the status that the error handler was given, or 0
     * @param puts the puts and gets that the application has started on it
     * @param closedByHandler whether its error handler has closed it
     */
    record EpHandle(
            UcpEp ep,
            UcpPeer peer,
            WorkerHandle owner,
            Lifetime life,
            boolean handlesErrors,
            Cell error,
            Channel<Lifetime> puts,
            Cell closedByHandler) {
        boolean hasFailed() {
            return error.get() != 0;
        }
    }

    record KeyHandle(UcpRkey key, EpHandle owner, Lifetime life) {}

    /**
     * What a request is for.
     *
     * @param operation in words that name no object: "a put"
     * @param peers those that it depends on
     */
    record Purpose(String operation, List<UcpPeer> peers) {
        static Purpose on(EpHandle ep, String operation) {
            return new Purpose(operation, List.of(ep.peer()));
        }

        Awaited awaited() {
            return Awaited.fromLibrary(operation
                    + (peers.stream().anyMatch(UcpPeer::hasEverDied)
                            ? " whose peer has died"
                            : " whose peer is alive"));
        }
    }

    /**
     * @param pointer a request, or the status of a call that was done at once
     * @param life ends when the application frees the request
     * @param finishes the operations that the application knows to be over once this one is, itself first
     */
    record RequestHandle(long pointer, WorkerHandle owner, Purpose purpose, Lifetime life, List<Lifetime> finishes) {
        UcpRequest request() {
            return new UcpRequest(owner.worker, pointer);
        }
    }
}
