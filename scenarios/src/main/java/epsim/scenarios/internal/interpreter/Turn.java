package epsim.scenarios.internal.interpreter;

import epsim.core.Cell;

/** Something that a threading level lets one thread use at a time. It never makes a thread wait; it only watches. */
record Turn(Rule rule, Identity object, Cell holder) {
    private static final long NOBODY = -1;

    static Turn of(Rule rule, Identity object) {
        return new Turn(rule, object, object.maker().sim.cell(NOBODY));
    }

    void take(Actor actor, String function) {
        requireFree(actor, function);
        holder.set(actor.index);
    }

    void requireFree(Actor actor, String function) {
        long other = holder.get();
        if (other != NOBODY) {
            throw Application.misuse(
                    actor.sim,
                    rule,
                    actor.role.name() + " calls " + function + " while " + actor.run.actors[(int) other].role.name()
                            + " is in a call that uses " + object.fullName());
        }
    }

    void release() {
        holder.set(NOBODY);
    }
}
