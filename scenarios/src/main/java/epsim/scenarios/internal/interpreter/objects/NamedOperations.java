package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Awaited;
import epsim.core.Cell;
import epsim.models.fabric.Peek;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.Identity;
import epsim.scenarios.internal.interpreter.contract.Rule;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operations of one step that has a {@code name}. Their contexts are memory that the scenario can free. */
public final class NamedOperations extends NamedMemory implements Awaitable {
    /** It is complete before any other thread can see this object. */
    final List<Operation> operations = new ArrayList<>();

    private final EndpointHandle endpoint;
    private final Cell freedAfterClose;

    public NamedOperations(Identity identity, EndpointHandle endpoint, boolean freedConcurrently) {
        super(identity, freedConcurrently);
        this.endpoint = endpoint;
        freedAfterClose = identity.maker().sim().cell(0);
    }

    /** Cancels each, and returns the first error. */
    public int cancel(Caller caller, List<ScenarioPeer> peers) {
        int first = 0;
        for (Operation operation : operations) {
            int result = operation.cancel(caller, peers);
            first = first < 0 ? first : result;
        }
        return first;
    }

    /** The operation that takes the message which this peek has claimed. */
    public Operation claim(Caller caller, Peek flags, @Nullable Buffer buffer) {
        if (isFreed()) {
            throw ApplicationFrames.misuse(
                    caller.sim(), Rule.M1, "the context of " + identity.fullName() + " was freed before its claim");
        }
        Operation peek = operations.get(0);
        peek.claim(caller, flags, buffer);
        return peek;
    }

    boolean wasFreedAfterClose() {
        return freedAfterClose.get() != 0;
    }

    @Override
    void release(Caller caller) {
        freedAfterClose.set(endpoint.isClosed() ? 1 : 0);
        operations.forEach(operation -> ApplicationFrames.free(caller.sim().heap(), operation.context));
    }

    @Override
    public EndpointHandle endpoint() {
        return endpoint;
    }

    @Override
    public boolean isDone() {
        for (int index = operations.size() - 1; index >= 0; index--) {
            if (operations.get(index).isOutstanding()) {
                return false;
            }
        }
        return true;
    }

    @Override
    public List<Awaited> outstanding() {
        return Operation.outstandingOf(operations);
    }

    @Override
    public int result() {
        for (Operation operation : operations) {
            if (operation.result() < 0) {
                return operation.result();
            }
        }
        return 0;
    }
}
