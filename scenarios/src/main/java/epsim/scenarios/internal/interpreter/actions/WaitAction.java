package epsim.scenarios.internal.interpreter.actions;

import epsim.core.Loop;
import epsim.models.fabric.Errno;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.contract.Rule;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.names.WaitCondition;
import epsim.scenarios.internal.interpreter.objects.Awaitable;
import epsim.scenarios.internal.interpreter.objects.Patience;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.interpreter.play.Variable;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The {@code wait} step. It waits for the things of its list one after another, all within one timeout. */
public final class WaitAction implements Action.WithResult {
    private static final int TIMED_OUT = Errno.ETIMEDOUT.result();

    private final List<Goal> goals;
    private final Optional<Duration> timeout;
    private final boolean polls;
    private final boolean othersPoll;

    private record Goal(WaitCondition condition, String what) {}

    public WaitAction(Scope scope, Step step) {
        goals = step.all(Keys.FOR).stream()
                .map(name -> new Goal(scope.condition(name), "the " + scope.kindOf(name) + " " + name))
                .toList();
        timeout = step.find(Keys.GIVE_UP_AFTER);
        polls = step.get(Keys.POLLS);
        othersPoll = scope.traits().pollsInThreads;
    }

    @Override
    public int perform(ScenarioThread thread) {
        Patience patience = new Patience(thread.sim(), timeout);
        int first = SKIPPED;
        for (Goal goal : goals) {
            first = firstOf(first, await(thread, goal, patience));
        }
        return patience.end(first);
    }

    /** Reads the queues that the work depends on, until it is done or the time is over. */
    static void poll(ScenarioThread thread, Awaitable work, Patience patience) {
        thread.sim().waitsFor(work::outstanding);
        Loop loop = thread.sim().pollingLoop();
        while (true) {
            ApplicationFrames.lap(loop);
            if (work.isDone() || patience.isOver()) {
                return;
            }
            work.endpoint().progress(thread);
        }
    }

    private int await(ScenarioThread thread, Goal goal, Patience patience) {
        WaitCondition condition = goal.condition();
        if (!(condition instanceof WaitCondition.Completed completed)) {
            thread.await(
                    goal.what(), () -> condition.missing(thread), () -> condition.isDone(thread) || patience.isOver());
            if (!condition.isDone(thread)) {
                return TIMED_OUT;
            }
            condition.reached(thread);
            return 0;
        }
        int first = SKIPPED;
        for (int copy = 0; copy < completed.work().count(); copy++) {
            Variable variable = completed.work().variable(thread, copy);
            if (!patience.isEndless()) {
                thread.await(
                        goal.what(),
                        () -> condition.missing(thread),
                        () -> !variable.isPending(thread) || patience.isOver());
                if (variable.isPending(thread)) {
                    return firstOf(first, TIMED_OUT);
                }
            }
            Awaitable work = variable.await(thread, Awaitable.class);
            if (work != null) {
                first = firstOf(first, await(thread, goal.what(), work, patience));
            }
        }
        return first;
    }

    private int await(ScenarioThread thread, String what, Awaitable work, Patience patience) {
        if (polls) {
            poll(thread, work, patience);
        } else if (!work.isDone() && patience.isEndless() && (thread.isMain() || !othersPoll)) {
            throw ApplicationFrames.misuse(
                    thread.sim(), Rule.P2, thread.name() + " waits for " + what + ", but no thread polls");
        } else {
            thread.await(what, work::outstanding, () -> work.isDone() || patience.isOver());
        }
        if (patience.isOver() && !work.isDone()) {
            return TIMED_OUT;
        }
        work.settle();
        return work.result();
    }

    /** The first error, or else success if anything was waited for. */
    private static int firstOf(int earlier, int later) {
        return later != SKIPPED && (earlier == SKIPPED || earlier == 0) ? later : earlier;
    }
}
