package epsim.scenarios.internal.interpreter.names;

import epsim.scenarios.internal.interpreter.contract.Identity;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.interpreter.play.Variable;

/**
 * The name that a step gives to what it makes.
 *
 * @param variable of the running thread
 * @param closedInThreads whether a thread closes an object of this name while others run
 */
public record Definition(String name, int variable, boolean closedInThreads) {
    public Variable in(ScenarioThread thread) {
        return thread.variable(variable);
    }

    /** Starts the making of an object, and returns what reports call it. */
    public Identity begin(ScenarioThread thread) {
        Variable target = in(thread);
        int number = target.countAttempt();
        // Another thread can reach it through any shared object: a CQ through its endpoint, or that through an
        // operation.
        boolean contended = closedInThreads && (thread.isMain() || thread.sharesVariables());
        return new Identity(thread, number == 1 ? name : name + "#" + number, contended);
    }

    /** Lets the steps that use this name know that there is no such object. */
    public int skip(ScenarioThread thread) {
        return fail(thread, Action.WithResult.SKIPPED);
    }

    public int fail(ScenarioThread thread, int result) {
        in(thread).setAbsent();
        return result;
    }
}
