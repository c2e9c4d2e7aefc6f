package epsim.scenarios.internal.interpreter;

/**
 * The name that a step gives to what it makes.
 *
 * @param slot of the running actor
 * @param closedInThreads whether a thread closes an object of this name while others run
 */
record Definition(String name, int slot, boolean closedInThreads) {
    Slot in(Actor actor) {
        return actor.slots[slot];
    }

    /** Starts the making of an object, and returns what reports call it. */
    Identity begin(Actor actor) {
        Slot target = in(actor);
        int number = target.countAttempt();
        boolean contended = closedInThreads && (actor.index == Plan.MAIN || target.isShared());
        return new Identity(actor, number == 1 ? name : name + "#" + number, contended);
    }

    /** Lets the steps that use this name know that there is no such object. */
    int skip(Actor actor) {
        return fail(actor, Action.WithResult.SKIPPED);
    }

    int fail(Actor actor, int result) {
        in(actor).setAbsent();
        return result;
    }
}
