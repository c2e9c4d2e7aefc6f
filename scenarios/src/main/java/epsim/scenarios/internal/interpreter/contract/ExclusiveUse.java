package epsim.scenarios.internal.interpreter.contract;

import epsim.core.Cell;

/** Something that a threading level lets one thread use at a time. It never makes a thread wait; it only watches. */
public record ExclusiveUse(Rule rule, Identity object, Cell holder) {
    private static final long NOBODY = -1;

    static ExclusiveUse of(Rule rule, Identity object) {
        return new ExclusiveUse(rule, object, object.maker().sim().cell(NOBODY));
    }

    void take(Caller caller, String function) {
        requireFree(caller, function);
        holder.set(caller.index());
    }

    void requireFree(Caller caller, String function) {
        long other = holder.get();
        if (other != NOBODY) {
            throw ApplicationFrames.misuse(
                    caller.sim(),
                    rule,
                    caller.name() + " calls " + function + " while " + caller.nameOf((int) other)
                            + " is in a call that uses " + object.fullName());
        }
    }

    void release() {
        holder.set(NOBODY);
    }
}
