package epsim.scenarios.internal.interpreter;

import epsim.core.Loop;
import epsim.scenarios.internal.language.Call;

/** The {@code wait} step. */
final class Waiting implements Action.WithResult {
    private final Goal goal;
    private final boolean polls;
    private final String what;

    Waiting(Scope scope, Call.Wait step) {
        goal = scope.goal(step.target());
        polls = step.poll();
        what = "the " + scope.kindOf(step.target()) + " " + step.target();
    }

    @Override
    public int perform(Actor actor) {
        if (!(goal instanceof Goal.Completed completed)) {
            actor.await(what, () -> goal.isDone(actor));
            goal.reached(actor);
            return 0;
        }
        int first = SKIPPED;
        for (int copy = 0; copy < completed.work().count(); copy++) {
            Work work = completed.work().slot(actor, copy).await(actor, Work.class);
            if (work != null) {
                await(actor, work);
                work.settle();
                first = first == SKIPPED || first == 0 ? work.result() : first;
            }
        }
        return first;
    }

    private void await(Actor actor, Work work) {
        if (!polls) {
            if (!work.isDone() && (actor.index == Plan.MAIN || !actor.run.plan.traits.pollsInThreads)) {
                throw Application.misuse(
                        actor.sim, Rule.P2, actor.role.name() + " waits for " + what + ", but no thread polls");
            }
            actor.await(what, work::isDone);
            return;
        }
        Loop loop = actor.sim.pollingLoop();
        while (true) {
            Application.lap(loop);
            if (work.isDone()) {
                return;
            }
            work.endpoint().progress(actor);
        }
    }
}
