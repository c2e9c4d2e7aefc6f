package epsim.core.internal.engine;

import static java.util.Objects.requireNonNull;

import epsim.core.Frame;
import epsim.core.internal.fiber.Fibers;
import epsim.core.internal.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides who runs. The running thread makes the decision itself, so that carrying on costs no switch. */
final class Scheduler {
    final List<Task> tasks = new ArrayList<>();
    private final List<Task> idleTasks = new ArrayList<>(0);
    private final Ready ready = new Ready();
    private final Run run;
    private final Store store;
    private final Chooser chooser;
    private final int stepLimit;
    private final Point finestPoint;
    private final Task main;

    /** Who takes the current step. */
    private Actor actor;

    private int serials;
    private int liveThreads;
    private int liveForegroundThreads;

    /** Switch points and laps so far. */
    int spent;

    int steps;
    long scheduleHash;

    Scheduler(Run run, Plan plan, Runnable mainBody) {
        this.run = run;
        store = run.store;
        chooser = plan.chooser();
        stepLimit = plan.stepLimit();
        finestPoint = switch (plan.switching()) {
            case CALLS -> Point.CALL;
            case LOCKS, ANY -> Point.SYNC;
            case ACCESSES -> Point.ACCESS;
        };
        main = new Task(run, Task.MAIN_ID, serials++, 0, "main", false, mainBody);
        actor = main;
    }

    /** On the driver: returns when the run has ended or nothing more can happen. */
    void start() {
        admit(main);
        begin(main);
        run.fibers.enter(main.fiber);
    }

    Actor actor() {
        return actor;
    }

    boolean isOnThread() {
        return actor instanceof Task && !run.quiet;
    }

    Task thread() {
        if (actor instanceof Task task && !run.quiet) {
            return task;
        }
        throw new IllegalStateException("only a thread can lock or wait, not a device event or the text of a note");
    }

    boolean allForegroundThreadsEnded() {
        return liveForegroundThreads == 0;
    }

    /** Whether there may be a switch before an access. With one thread there is nobody to see it. */
    boolean switchesAtAccesses() {
        return finestPoint == Point.ACCESS && liveThreads > 1;
    }

    AccessLog log() {
        Task task = thread();
        if (task.log == null) {
            task.log = run.workspace.log(task.index);
            store.log = task.log;
        }
        return task.log;
    }

    Task spawn(String name, boolean daemon, Runnable body) {
        Task task = new Task(run, actor.nextChildId(), serials++, tasks.size(), unique(name), daemon, body);
        run.release(task.clock);
        admit(task);
        return task;
    }

    /** Makes an event that is not yet ready. */
    Event event(Event.Kind kind, @Nullable Object group, Supplier<String> text, Runnable body) {
        Event event = new Event(actor.nextChildId(), serials++, kind, group, body);
        if (run.namesEvents) {
            event.name = run.evaluate(text);
        }
        run.release(event.clock);
        chooser.created(event);
        return event;
    }

    void enable(Actor enabled) {
        setOf(enabled).add(enabled);
    }

    void disable(Actor disabled) {
        setOf(disabled).remove(disabled);
    }

    /** A place where the thread may lose the processor. Straight after another one it would add nothing. */
    void point(Point point, @Nullable Object target) {
        if (store.stepUsed && switchesAt(point) && isOnThread()) {
            reschedule((Task) actor, point, target);
        }
    }

    boolean switchesAt(Point point) {
        return point.compareTo(finestPoint) <= 0;
    }

    /** Suspends the thread until someone enables it and it is picked. */
    void block(Supplier<String> reason) {
        Task task = thread();
        ready.actors.remove(task);
        if (run.recorder != null) {
            run.recorder.blocked(reason.get());
        }
        reschedule(task, Point.CALL, task.awaitedLock);
    }

    /** Suspends the thread until a location that its loop reads has changed. */
    void idle(IdleCycle cycle) {
        Task task = thread();
        task.idle = cycle;
        idleTasks.add(task);
        for (int location : cycle.locations) {
            store.watchers[location]++;
        }
        ready.actors.remove(task);
        if (run.recorder != null) {
            run.recorder.idle(cycle);
        }
        reschedule(task, Point.CALL, null);
        task.idle = null;
        idleTasks.remove(task);
        for (int location : cycle.locations) {
            store.watchers[location]--;
            store.touch(location, false);
        }
        store.stepUsed = false;
    }

    void reschedule(Task task, Point point, @Nullable Object target) {
        task.point = point;
        task.target = target;
        Task next = nextThread();
        if (next == task) {
            return;
        }
        run.fibers.transfer(task.fiber, next == null ? null : next.fiber);
        if (task.probed) {
            task.probedStack = Stacks.current();
            task.probed = false;
            run.fibers.transfer(task.fiber, null);
        }
        run.unwindIfEnded();
    }

    int choose(Chooser.Question question, String name, int options) {
        run.unwindIfEnded();
        store.count();
        int option = chooser.choose(question, name, options);
        if (option < 0) {
            throw run.end();
        }
        scheduleHash = scheduleHash * Mix.GOLDEN + option + 1;
        return option;
    }

    void spendStep() {
        if (++spent > stepLimit) {
            throw run.giveUp();
        }
    }

    /** The whole life of a thread's fiber. Returns the fiber that goes on. */
    Fibers.@Nullable Fiber live(Task task) {
        task.started = true;
        try {
            task.runBody();
            retire(task);
            Task next = nextThread();
            return next == null ? null : next.fiber;
        } catch (Run.Ended ended) {
            task.ended = true;
            return null;
        } catch (Throwable thrown) {
            task.ended = true;
            run.crash(thrown);
            return null;
        }
    }

    /** On the driver: where a suspended thread is. */
    List<Frame> stackOf(Task task) {
        if (task.started && !task.ended) {
            task.probed = true;
            run.fibers.enter(task.fiber);
        }
        return task.probedStack;
    }

    /** On the driver, once the run is frozen. */
    void unwindThreads() {
        if (run.fibers.needsUnwinding()) {
            for (Task task : tasks) {
                if (task.started && !task.ended) {
                    run.fibers.enter(task.fiber);
                }
            }
        }
    }

    private void admit(Task task) {
        tasks.add(task);
        liveThreads++;
        liveForegroundThreads += task.daemon ? 0 : 1;
        chooser.created(task);
        ready.actors.add(task);
    }

    private void retire(Task task) {
        run.unwindIfEnded();
        task.ended = true;
        liveThreads--;
        liveForegroundThreads -= task.daemon ? 0 : 1;
        store.write(task.endedLocation, 1);
        ready.actors.remove(task);
        task.joiners.forEach(ready.actors::add);
        if (run.recorder != null) {
            run.recorder.ended();
        }
    }

    /** Runs events until a thread is picked. Null if nothing more can happen. */
    private @Nullable Task nextThread() {
        run.unwindIfEnded();
        while (true) {
            spendStep();
            if (store.watchedChanged) {
                wakeIdleThreads();
            }
            if (run.clock.hasTimers()) {
                run.clock.offerTimer(ready.actors.size());
            }
            if (ready.size() == 0 && !wakeThreadsBehindLocks()) {
                return null;
            }
            Actor next = chooser.pick(ready, actor);
            if (next == null) {
                throw run.end();
            }
            scheduleHash = scheduleHash * Mix.GOLDEN + next.id;
            if (run.recorder != null) {
                run.recorder.picked(actor, next);
            }
            begin(next);
            if (next instanceof Task task) {
                return task;
            }
            disable(next);
            if (run.recorder != null) {
                run.recorder.happened((Event) next);
            }
            ((Event) next).happen();
        }
    }

    private void begin(Actor next) {
        steps++;
        actor = next;
        store.period++;
        store.stepUsed = false;
        store.log = next instanceof Task task ? task.log : null;
    }

    private void wakeIdleThreads() {
        store.watchedChanged = false;
        for (int i = 0; i < idleTasks.size(); i++) {
            Task task = idleTasks.get(i);
            IdleCycle cycle = requireNonNull(task.idle);
            if (!cycle.isBroken(store)) {
                ready.actors.remove(task);
            } else {
                ready.actors.add(task);
                if (cycle.removable && run.observer != null) {
                    run.observer.redundant();
                }
            }
        }
    }

    /** An idle thread still takes its locks on each lap. If one will never be released, that is where it ends up. */
    private boolean wakeThreadsBehindLocks() {
        for (Task task : idleTasks) {
            for (SimLock lock : requireNonNull(task.idle).locks) {
                if (lock.owner != null && lock.owner != task) {
                    becameQuiescent();
                    ready.actors.add(task);
                    return true;
                }
            }
        }
        return false;
    }

    /** What happens now depends on every thread having gone idle, so their idle laps did matter. */
    void becameQuiescent() {
        for (Task task : idleTasks) {
            requireNonNull(task.idle).removable = false;
        }
        if (run.observer != null) {
            run.observer.quiescent();
        }
    }

    private ActorSet setOf(Actor member) {
        return member instanceof Event event && event.kind == Event.Kind.FAULT ? ready.faults : ready.actors;
    }

    /** Saved schedules tell threads apart by name. */
    private String unique(String name) {
        for (int i = 0; i < tasks.size(); i++) {
            if (tasks.get(i).name().equals(name)) {
                return name + "#" + tasks.size();
            }
        }
        return name.equals(Trace.DEVICE) ? name + "#" + tasks.size() : name;
    }
}
