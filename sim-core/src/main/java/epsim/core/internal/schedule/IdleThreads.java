package epsim.core.internal.schedule;

import static java.util.Objects.requireNonNull;

import epsim.core.internal.state.Store;
import java.util.ArrayList;
import java.util.List;

/** The threads that wait in a loop for a value to change, and what wakes them. */
final class IdleThreads {
    private final List<ThreadActor> tasks = new ArrayList<>(0);
    private final Store store;
    private final ActorSet ready;

    IdleThreads(Store store, ActorSet ready) {
        this.store = store;
        this.ready = ready;
    }

    void add(ThreadActor task, IdleCycle cycle) {
        task.idle = cycle;
        tasks.add(task);
        store.watch(cycle.locations);
        ready.remove(task);
    }

    void remove(ThreadActor task) {
        store.unwatch(requireNonNull(task.idle).locations);
        task.idle = null;
        tasks.remove(task);
    }

    /** Makes those ready whose loops would now find something new, and only those. */
    void wake() {
        for (int i = 0; i < tasks.size(); i++) {
            ThreadActor task = tasks.get(i);
            IdleCycle cycle = requireNonNull(task.idle);
            if (!cycle.isBroken(store)) {
                ready.remove(task);
            } else {
                ready.add(task);
                if (cycle.removable) {
                    store.listener().redundant();
                }
            }
        }
    }

    /** An idle thread still takes its locks on each lap. If one will never be released, that is where it ends up. */
    boolean wakeOneBehindALock() {
        for (ThreadActor task : tasks) {
            for (SimLock lock : requireNonNull(task.idle).locks) {
                if (lock.owner != null && lock.owner != task) {
                    becameQuiescent();
                    ready.add(task);
                    return true;
                }
            }
        }
        return false;
    }

    /** What happens now depends on every thread having gone idle, so their idle laps did matter. */
    void becameQuiescent() {
        for (ThreadActor task : tasks) {
            requireNonNull(task.idle).removable = false;
        }
        store.listener().quiescent();
    }
}
