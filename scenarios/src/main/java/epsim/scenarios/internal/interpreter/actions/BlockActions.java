package epsim.scenarios.internal.interpreter.actions;

import epsim.core.Loop;
import epsim.core.Mutex;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.objects.EndpointHandle;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import java.util.List;

/** The steps that hold other steps. */
public final class BlockActions {
    private BlockActions() {}

    public static Action oneOf(List<Action> bodies) {
        return thread ->
                bodies.get(thread.sim().choose("one-of", bodies.size())).perform(thread);
    }

    public static Action maybe(Action body) {
        return thread -> {
            if (thread.sim().choose("maybe", 2) == 1) {
                body.perform(thread);
            }
        };
    }

    public static Action ifError(Reference endpoint, Action body) {
        return thread -> {
            if (hadError(thread, endpoint)) {
                body.perform(thread);
            }
        };
    }

    public static Action repeat(Scope scope, Step step, Action body) {
        Reference endpoint = scope.reference(step.find(Keys.UNTIL_ERROR));
        int times = step.get(Keys.TIMES);
        return thread -> {
            Loop loop = thread.sim().boundedLoop();
            for (int round = 0; round < times; round++) {
                loop.lap(round);
                body.perform(thread);
                if (endpoint != null && hadError(thread, endpoint)) {
                    return;
                }
            }
        };
    }

    private static boolean hadError(ScenarioThread thread, Reference reference) {
        thread.sim().preempt();
        Object endpoint = reference.await(thread, Object.class);
        return endpoint instanceof EndpointHandle handle
                ? handle.result() < 0
                : endpoint != null && thread.run().model().hadError(endpoint);
    }

    public static Action lock(Reference reference, Action body) {
        return thread -> {
            Mutex mutex = reference.await(thread, Mutex.class);
            if (mutex != null) {
                ApplicationFrames.lock(mutex);
                body.perform(thread);
                mutex.unlock();
            }
        };
    }
}
