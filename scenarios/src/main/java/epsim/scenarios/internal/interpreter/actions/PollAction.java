package epsim.scenarios.internal.interpreter.actions;

import epsim.core.Awaited;
import epsim.core.Loop;
import epsim.core.Mutex;
import epsim.scenarios.internal.interpreter.contract.ApplicationFrames;
import epsim.scenarios.internal.interpreter.names.Reference;
import epsim.scenarios.internal.interpreter.names.Scope;
import epsim.scenarios.internal.interpreter.names.WaitCondition;
import epsim.scenarios.internal.interpreter.objects.CounterHandle;
import epsim.scenarios.internal.interpreter.objects.CqHandle;
import epsim.scenarios.internal.interpreter.objects.EqHandle;
import epsim.scenarios.internal.interpreter.objects.Handle;
import epsim.scenarios.internal.interpreter.play.Action;
import epsim.scenarios.internal.interpreter.play.ScenarioThread;
import epsim.scenarios.internal.interpreter.play.Variable;
import epsim.scenarios.internal.language.Keys;
import epsim.scenarios.internal.language.Step;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@code poll} step. */
public final class PollAction implements Action {
    private final List<Reference> queues;
    private final List<WaitCondition> conditions;
    private final @Nullable Reference mutexes;
    private final CqHandle.Reading reading;

    public PollAction(Scope scope, Step step) {
        queues = Stream.of(Keys.CQS, Keys.EQS, Keys.COUNTERS)
                .flatMap(key -> step.all(key).stream())
                .map(scope::reference)
                .toList();
        List<Reference> cqs = queues.subList(0, step.all(Keys.CQS).size());
        conditions = Stream.concat(
                        step.all(Keys.UNTIL).stream().map(scope::condition),
                        step.all(Keys.REMOTE_WRITES).stream().map(count -> new WaitCondition.Written(cqs, count)))
                .toList();
        mutexes = scope.reference(step.find(Keys.READ_MUTEX));
        reading = new CqHandle.Reading(step.get(Keys.BATCH), step.get(Keys.BLOCKING), step.find(Keys.TIMEOUT));
    }

    @Override
    public void perform(ScenarioThread thread) {
        Mutex mutex = mutexes == null ? null : mutexes.await(thread, Mutex.class);
        if (conditions.isEmpty()) {
            round(thread, mutex, true);
            return;
        }
        thread.sim().waitsFor(() -> missing(thread));
        Loop loop = thread.sim().pollingLoop();
        while (true) {
            ApplicationFrames.lap(loop);
            if (isDone(thread)) {
                conditions.forEach(condition -> condition.reached(thread));
                return;
            }
            round(thread, mutex, false);
        }
    }

    private List<Awaited> missing(ScenarioThread thread) {
        return isDone(thread)
                ? List.of(Awaited.fromLibrary("the return of a read, although all that it polls for has come"))
                : conditions.stream()
                        .filter(condition -> !condition.isDone(thread))
                        .flatMap(condition -> condition.missing(thread).stream())
                        .toList();
    }

    private boolean isDone(ScenarioThread thread) {
        for (WaitCondition condition : conditions) {
            if (!condition.isDone(thread)) {
                return false;
            }
        }
        return true;
    }

    /** In a loop it passes over a queue that is not made yet, so that the others are read meanwhile. */
    private void round(ScenarioThread thread, @Nullable Mutex mutex, boolean awaitQueues) {
        for (Reference reference : queues) {
            for (int copy = 0; copy < reference.count(); copy++) {
                Variable variable = reference.variable(thread, copy);
                Handle queue = awaitQueues ? variable.await(thread, Handle.class) : variable.get(thread, Handle.class);
                if (queue != null) {
                    read(thread, queue, mutex);
                }
            }
        }
    }

    private void read(ScenarioThread thread, Handle queue, @Nullable Mutex mutex) {
        if (mutex != null) {
            ApplicationFrames.lock(mutex);
        }
        if (queue instanceof CqHandle cq) {
            cq.read(thread, reading);
        } else if (queue instanceof CounterHandle counter) {
            counter.read(thread);
        } else {
            ((EqHandle) queue).read(thread);
        }
        if (mutex != null) {
            mutex.unlock();
        }
    }
}
