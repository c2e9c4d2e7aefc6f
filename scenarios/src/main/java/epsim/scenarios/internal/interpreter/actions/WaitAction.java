package epsim.scenarios.internal.interpreter.actions;

import epsim.core.Loop;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Rule;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.names.WaitCondition;
import epsim.scenarios.internal.interpreter.objects.Awaitable;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;

/** The {@code wait} step. */
public final class WaitAction implements Action.WithResult {
    private final WaitCondition condition;
    private final boolean polls;
    private final boolean othersPoll;
    private final String what;

    public WaitAction(Scope scope, Step step) {
        condition = scope.condition(step.get(Keys.FOR));
        polls = step.get(Keys.POLLS);
        othersPoll = scope.traits().pollsInThreads;
        what = "the " + scope.kindOf(step.get(Keys.FOR)) + " " + step.get(Keys.FOR);
    }

    @Override
    public int perform(ScenarioThread thread) {
        if (!(condition instanceof WaitCondition.Completed completed)) {
            thread.await(what, () -> condition.missing(thread), () -> condition.isDone(thread));
            condition.reached(thread);
            return 0;
        }
        int first = SKIPPED;
        for (int copy = 0; copy < completed.work().count(); copy++) {
            Awaitable work = completed.work().variable(thread, copy).await(thread, Awaitable.class);
            if (work != null) {
                await(thread, work);
                work.settle();
                first = first == SKIPPED || first == 0 ? work.result() : first;
            }
        }
        return first;
    }

    private void await(ScenarioThread thread, Awaitable work) {
        if (!polls) {
            if (!work.isDone() && (thread.isMain() || !othersPoll)) {
                throw ApplicationFrames.misuse(
                        thread.sim(), Rule.P2, thread.name() + " waits for " + what + ", but no thread polls");
            }
            thread.await(what, work::outstanding, work::isDone);
            return;
        }
        thread.sim().waitsFor(work::outstanding);
        Loop loop = thread.sim().pollingLoop();
        while (true) {
            ApplicationFrames.lap(loop);
            if (work.isDone()) {
                return;
            }
            work.endpoint().progress(thread);
        }
    }
}
