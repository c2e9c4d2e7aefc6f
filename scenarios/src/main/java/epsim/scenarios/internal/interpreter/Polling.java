package epsim.scenarios.internal.interpreter;

import epsim.core.Loop;
import epsim.core.Mutex;
import epsim.scenarios.internal.language.Step;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code poll} step. */
final class Polling implements Action {
    private final List<Reference> queues;
    private final List<Goal> goals;
    private final @Nullable Reference mutexes;
    private final CqHandle.Reading reading;

    Polling(Scope scope, Step.Poll step) {
        queues = Stream.concat(step.cqs().stream(), step.eqs().stream())
                .map(scope::reference)
                .toList();
        goals = step.until().stream().map(scope::goal).toList();
        mutexes = scope.reference(step.mutex());
        reading = new CqHandle.Reading(step.batch(), step.blocking(), step.timeout());
    }

    @Override
    public void perform(Actor actor) {
        Mutex mutex = mutexes == null ? null : mutexes.await(actor, Mutex.class);
        if (goals.isEmpty()) {
            round(actor, mutex, true);
            return;
        }
        Loop loop = actor.sim.pollingLoop();
        while (true) {
            Application.lap(loop);
            if (isDone(actor)) {
                goals.forEach(goal -> goal.reached(actor));
                return;
            }
            round(actor, mutex, false);
        }
    }

    private boolean isDone(Actor actor) {
        for (Goal goal : goals) {
            if (!goal.isDone(actor)) {
                return false;
            }
        }
        return true;
    }

    /** In a loop it passes over a queue that is not made yet, so that the others are read meanwhile. */
    private void round(Actor actor, @Nullable Mutex mutex, boolean awaitQueues) {
        for (Reference reference : queues) {
            for (int copy = 0; copy < reference.count(); copy++) {
                Slot slot = reference.slot(actor, copy);
                Handle queue = awaitQueues ? slot.await(actor, Handle.class) : slot.get(actor, Handle.class);
                if (queue != null) {
                    read(actor, queue, mutex);
                }
            }
        }
    }

    private void read(Actor actor, Handle queue, @Nullable Mutex mutex) {
        if (mutex != null) {
            Application.lock(mutex);
        }
        if (queue instanceof CqHandle cq) {
            cq.read(actor, reading);
        } else {
            ((EqHandle) queue).read(actor);
        }
        if (mutex != null) {
            mutex.unlock();
        }
    }
}
