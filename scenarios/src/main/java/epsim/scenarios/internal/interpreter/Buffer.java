package epsim.scenarios.internal.interpreter;

import epsim.core.Sim;
import epsim.scenarios.internal.language.Call;
import java.util.function.Predicate;

/** A named buffer, and the operations that it was given to. */
final class Buffer extends Memory {
    final long address;
    final long size;
    final History<Operation> operations;

    Buffer(Identity identity, long size) {
        super(identity);
        this.size = size;
        Sim sim = identity.maker().sim;
        address = Application.malloc(sim.heap(), size, identity.fullName());
        operations = new History<>(sim);
    }

    void requireUnused(Actor actor, Rule rule, String act) {
        requireNone(actor, rule, act, Operation::isOutstanding);
    }

    void requireLive(Actor actor, String function) {
        if (isFreed()) {
            throw Application.misuse(
                    actor.sim, Rule.C10, function + " uses " + identity.fullName() + " after it was freed");
        }
    }

    /** Any number of operations may send from a buffer, but none may use one that another fills. */
    void requireAvailable(Actor actor, String function, Call.Verb verb) {
        operations.dropUntil(Operation::isOutstanding);
        requireNone(
                actor,
                Rule.C10,
                function + " reuses " + identity.fullName(),
                other -> (verb.fillsBuffer() || other.verb.fillsBuffer()) && other.isOutstanding());
    }

    @Override
    void release(Actor actor) {
        requireUnused(actor, Rule.C10, identity.fullName() + " is freed");
        Application.free(actor.sim.heap(), address);
    }

    private void requireNone(Actor actor, Rule rule, String act, Predicate<Operation> conflict) {
        Operation user = operations.find(conflict);
        if (user != null) {
            throw Application.misuse(actor.sim, rule, act + " while " + user.name + " still has the buffer");
        }
    }
}
