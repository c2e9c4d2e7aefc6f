package epsim.scenarios.internal.interpreter.objects;

import epsim.core.Sim;
import epsim.models.internal.libfabric.api.BufferContents;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Caller;
import epsim.scenarios.internal.interpreter.contract.Identity;
import epsim.scenarios.internal.interpreter.contract.Rule;
import epsim.scenarios.internal.language.Verb;
import java.util.function.Predicate;

/** A named buffer, and the operations that it was given to. */
public final class Buffer extends NamedMemory {
    public final long address;
    public final long size;

    /** What its sends share, since none of them may change it. */
    public final BufferContents whileSending;

    final TrackedStack<Operation> operations;

    public Buffer(Identity identity, long size, boolean freedConcurrently) {
        super(identity, freedConcurrently);
        this.size = size;
        Sim sim = identity.maker().sim();
        address = ApplicationFrames.malloc(sim.heap(), size, identity.fullName());
        whileSending = new BufferContents(sim);
        operations = new TrackedStack<>(sim);
    }

    void requireUnused(Caller caller, Rule rule, String act) {
        requireNone(caller, rule, act, Operation::holdsBuffer);
    }

    public void requireLive(Caller caller, String function) {
        if (isFreed()) {
            throw ApplicationFrames.misuse(
                    caller.sim(), Rule.C10, function + " uses " + identity.fullName() + " after it was freed");
        }
    }

    /** Any number of operations may send from a buffer, but none may use one that another fills. */
    public void requireAvailable(Caller caller, String function, Verb verb) {
        operations.dropUntil(Operation::holdsBuffer);
        requireNone(
                caller,
                Rule.C10,
                function + " reuses " + identity.fullName(),
                other -> (verb.fillsBuffer() || other.verb.fillsBuffer()) && other.holdsBuffer());
    }

    @Override
    void release(Caller caller) {
        requireUnused(caller, Rule.C10, identity.fullName() + " is freed");
        ApplicationFrames.free(caller.sim().heap(), address);
    }

    private void requireNone(Caller caller, Rule rule, String act, Predicate<Operation> conflict) {
        Operation user = operations.find(conflict);
        if (user != null) {
            throw ApplicationFrames.misuse(caller.sim(), rule, act + " while " + user.name + " still has the buffer");
        }
    }
}
