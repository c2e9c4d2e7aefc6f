package epsim.scenarios.internal.interpreter;

import java.util.ArrayList;
import java.util.List;

/** The operations of one step that has a {@code name}. Their contexts are memory that the scenario can free. */
final class NamedOperations extends Memory implements Work {
    /** It is complete before any other thread can see this object. */
    final List<Operation> operations = new ArrayList<>();

    private final EndpointHandle endpoint;

    NamedOperations(Identity identity, EndpointHandle endpoint) {
        super(identity);
        this.endpoint = endpoint;
    }

    /** Cancels each, and returns the first error. */
    int cancel(Actor actor) {
        int first = 0;
        for (Operation operation : operations) {
            int result = operation.cancel(actor);
            first = first < 0 ? first : result;
        }
        return first;
    }

    @Override
    void release(Actor actor) {
        operations.forEach(operation -> Application.free(actor.sim.heap(), operation.context));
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
    public int result() {
        for (Operation operation : operations) {
            if (operation.result() < 0) {
                return operation.result();
            }
        }
        return 0;
    }
}
