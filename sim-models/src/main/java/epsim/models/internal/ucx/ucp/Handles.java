package epsim.models.internal.ucx.ucp;

import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Ref;
import epsim.core.SimThread;
import epsim.models.internal.ucx.ucp.Monitor.Access;
import epsim.models.internal.ucx.ucp.Monitor.Lifetime;
import java.util.List;

/** What a scenario's names stand for: an object of the library, and what the monitor knows of it. */
final class Handles {
    private Handles() {}

    /** @param firstCreator the thread that made the context's first worker */
    record ContextHandle(Context context, Lifetime life, boolean workersShared, Ref<SimThread> firstCreator) {}

    /** @param puts the puts that the application has started on its endpoints */
    record WorkerHandle(Worker worker, Access access, Channel<Lifetime> puts) {}

    /**
     * @param error the status that the error handler was given, or 0
     * @param puts the puts that the application has started on it
     */
    record EpHandle(
            Ep ep, WorkerHandle owner, Lifetime life, boolean handlesErrors, Cell error, Channel<Lifetime> puts) {
        boolean hasFailed() {
            return error.get() != 0;
        }
    }

    record KeyHandle(RemoteKey key, EpHandle owner, Lifetime life) {}

    /**
     * @param pointer a request, or the status of a call that was done at once
     * @param life ends when the application frees the request
     * @param finishes the operations that the application knows to be over once this one is, itself first
     */
    record RequestHandle(long pointer, WorkerHandle owner, Lifetime life, List<Lifetime> finishes) {
        Request request() {
            return new Request(owner.worker, pointer);
        }
    }
}
