package epsim.core.internal.schedule;

import epsim.core.Frame;
import epsim.core.internal.fiber.Cancellation;
import epsim.core.internal.fiber.Fibers;
import epsim.core.internal.state.AccessLog;
import epsim.core.internal.state.Mix;
import epsim.core.internal.state.RunFindings;
import epsim.core.internal.state.Store;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.core.internal.trace.UpstreamStacks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides who runs. The running thread makes the decision itself, so that carrying on costs no switch. */
public final class Scheduler {
    private static final int STEPS_BETWEEN_CHECKS = 512;

    final List<ThreadActor> tasks = new ArrayList<>();
    final List<SimLock> locks = new ArrayList<>();
    final Store store;
    final RunFindings findings;
    final Fibers fibers;
    final IdleCycle.Finder cycles;
    final IdleThreads idleThreads;
    final boolean namesEvents;
    private final Ready ready = new Ready();
    private final Clock clock;
    private final Chooser chooser;
    private final int stepLimit;
    private final SwitchPoint finestPoint;
    private final ThreadActor main;
    private final Cancellation cancellation = Cancellation.ofThisThread();

    /** Who takes the current step. */
    private Actor actor;

    private int serials;
    private int liveThreads;
    private int liveForegroundThreads;

    private int spent;
    private int nextCheck;
    private int steps;
    private long scheduleHash;
    int loops;

    public Scheduler(
            Store store,
            Fibers fibers,
            IdleCycle.Finder cycles,
            RunPlan plan,
            RecordedDetail detail,
            Runnable mainBody) {
        this.store = store;
        this.fibers = fibers;
        this.cycles = cycles;
        findings = new RunFindings(
                store,
                () -> actor() instanceof ThreadActor task ? task.name() : Trace.DEVICE,
                () -> actor() instanceof ThreadActor task ? Optional.of(task) : Optional.empty());
        idleThreads = new IdleThreads(store, ready.actors);
        namesEvents = detail != RecordedDetail.NONE;
        chooser = plan.chooser();
        stepLimit = plan.stepLimit();
        finestPoint = switch (plan.switching()) {
            case CALLS -> SwitchPoint.CALL;
            case LOCKS, ANY -> SwitchPoint.SYNC;
            case ACCESSES -> SwitchPoint.ACCESS;
        };
        main = new ThreadActor(this, ThreadActor.MAIN_ID, serials++, 0, "main", false, mainBody);
        actor = main;
        clock = new Clock(this);
    }

    public RunFindings findings() {
        return findings;
    }

    public Clock clock() {
        return clock;
    }

    public List<ThreadActor> threads() {
        return tasks;
    }

    /** Switch points and laps so far. */
    public int spent() {
        return spent;
    }

    public int steps() {
        return steps;
    }

    public long scheduleHash() {
        return Mix.of(scheduleHash);
    }

    /** On the driver: returns when the run has ended or nothing more can happen. */
    public void start() {
        admit(main);
        begin(main, null);
        fibers.enter(main.fiber);
    }

    public Actor actor() {
        return actor;
    }

    public boolean isOnThread() {
        return actor instanceof ThreadActor && !store.isQuiet();
    }

    public ThreadActor thread() {
        if (actor instanceof ThreadActor task && !store.isQuiet()) {
            return task;
        }
        throw new IllegalStateException("only a thread can lock or wait, not a device event or the text of a note");
    }

    public boolean allForegroundThreadsEnded() {
        return liveForegroundThreads == 0;
    }

    /** 0 during an event, and from 1 for the threads. */
    public int actorNumber() {
        return actor instanceof ThreadActor task ? task.index + 1 : 0;
    }

    /** Whether a thread is running, and there is no other thread, event or timer that could see what it does. */
    public boolean isAlone() {
        return liveThreads == 1
                && ready.size() == 1
                && !clock.hasTimers()
                && actor instanceof ThreadActor task
                && !task.ended;
    }

    /** The thread is about to access the heap or to release a lock. */
    public void beforeAccess(@Nullable Object target) {
        if (!isAlone() && isOnThread()) {
            store.listener().reachedGap(store, target);
            point(SwitchPoint.ACCESS, target);
        }
    }

    /** As {@link #newLocation}, for the bookkeeping of a block or a pool. */
    public int newHeapLocation() {
        long id = actor.nextChildId();
        store.listener().made(id);
        return store.createInHeap(id);
    }

    /** A tracked location that the running actor makes. */
    public int newLocation(long initial) {
        long id = actor.nextChildId();
        store.listener().made(id);
        return store.create(id, initial);
    }

    public ThreadActor spawn(String name, boolean daemon, Runnable body) {
        ThreadActor task =
                new ThreadActor(this, actor.nextChildId(), serials++, tasks.size(), unique(name), daemon, body);
        store.listener().release(task.clock);
        admit(task);
        return task;
    }

    /** Makes an event that is not yet ready. */
    public EventActor event(EventActor.Kind kind, @Nullable Object group, Supplier<String> text, Runnable body) {
        EventActor event = new EventActor(actor.nextChildId(), serials++, kind, group, body);
        if (namesEvents) {
            event.name = store.quietly(text);
        }
        store.listener().release(event.clock);
        chooser.created(event);
        return event;
    }

    public void enable(Actor enabled) {
        ready.setOf(enabled).add(enabled);
    }

    void disable(Actor disabled) {
        ready.setOf(disabled).remove(disabled);
    }

    /** A place where the thread may lose the processor. Straight after another one it would add nothing. */
    public void point(SwitchPoint point, @Nullable Object target) {
        if (store.isStepUsed() && switchesAt(point) && isOnThread()) {
            reschedule((ThreadActor) actor, point, target);
        }
    }

    boolean switchesAt(SwitchPoint point) {
        return point.compareTo(finestPoint) <= 0;
    }

    /** Suspends the thread until someone enables it and it is picked. */
    void block(Supplier<String> forWhat) {
        ThreadActor task = thread();
        ready.actors.remove(task);
        store.listener().waits(forWhat);
        reschedule(task, SwitchPoint.CALL, task.awaitedLock);
    }

    void reschedule(ThreadActor task, SwitchPoint point, @Nullable Object target) {
        task.point = point;
        task.target = target;
        ThreadActor next = nextThread(task);
        if (next == task) {
            return;
        }
        fibers.transfer(task.fiber, next == null ? null : next.fiber);
        while (task.probed) {
            task.probedStack = task.currentStack();
            task.probed = false;
            fibers.transfer(task.fiber, null);
        }
        findings.unwindIfEnded();
    }

    public int choose(Chooser.Question question, String name, int options) {
        findings.unwindIfEnded();
        store.count();
        int option = chooser.choose(question, name, options);
        if (option < 0) {
            throw findings.end();
        }
        scheduleHash = scheduleHash * Mix.GOLDEN + option + 1;
        return option;
    }

    void spendStep() {
        if (++spent > nextCheck) {
            checkLimits();
        }
    }

    private void checkLimits() {
        if (spent > stepLimit) {
            throw findings.giveUp();
        }
        if (cancellation.isRequested()) {
            throw findings.cancel(steps);
        }
        nextCheck = (int) Math.min(stepLimit, (long) spent + STEPS_BETWEEN_CHECKS);
    }

    /** The whole life of a thread's fiber. Returns the fiber that goes on. */
    Fibers.@Nullable Fiber live(ThreadActor task) {
        task.started = true;
        try {
            UpstreamStacks.Bottom.run(task.body);
            retire(task);
            ThreadActor next = nextThread(task);
            return next == null ? null : next.fiber;
        } catch (RunFindings.Ended ended) {
            task.ended = true;
            return null;
        } catch (Throwable thrown) {
            task.ended = true;
            findings.crash(thrown);
            return null;
        }
    }

    /** On the driver: where a suspended thread is. */
    List<Frame> stackOf(ThreadActor task) {
        if (task.started && !task.ended) {
            task.probed = true;
            fibers.enter(task.fiber);
        }
        return task.probedStack;
    }

    /** On the driver, once the run is frozen. */
    public void unwindThreads() {
        if (fibers.needsUnwinding()) {
            for (ThreadActor task : tasks) {
                if (task.started && !task.ended) {
                    fibers.enter(task.fiber);
                }
            }
        }
    }

    private void admit(ThreadActor task) {
        tasks.add(task);
        liveThreads++;
        liveForegroundThreads += task.daemon ? 0 : 1;
        chooser.created(task);
        ready.actors.add(task);
    }

    private void retire(ThreadActor task) {
        findings.unwindIfEnded();
        task.ended = true;
        liveThreads--;
        liveForegroundThreads -= task.daemon ? 0 : 1;
        store.write(task.endedLocation, 1);
        clock.threadEnded();
        ready.actors.remove(task);
        task.joiners.forEach(ready.actors::add);
        store.listener().did(new TraceAction.Ended());
    }

    /** Runs events until a thread is picked. Null if nothing more can happen. */
    private @Nullable ThreadActor nextThread(ThreadActor current) {
        findings.unwindIfEnded();
        while (true) {
            spendStep();
            if (store.takeWatchedChange()) {
                idleThreads.wake();
            }
            if (clock.hasTimers()) {
                clock.offerTimer(ready.actors.size());
            }
            if (ready.size() == 0 && !idleThreads.wakeOneBehindALock()) {
                return null;
            }
            Actor next = chooser.pick(ready, actor);
            if (next == null) {
                throw findings.end();
            }
            scheduleHash = scheduleHash * Mix.GOLDEN + next.id;
            if (next instanceof ThreadActor task) {
                if (task != current && current.isReady()) {
                    store.listener().preempted(current.name(), task.name());
                }
                begin(task, task.log);
                return task;
            }
            EventActor event = (EventActor) next;
            begin(event, null);
            disable(event);
            store.listener().happened(event.name, event.isFault());
            UpstreamStacks.Bottom.run(event.body);
        }
    }

    private void begin(Actor next, @Nullable AccessLog log) {
        steps++;
        actor = next;
        store.beginStep(log);
        store.listener().stepBegins(actorNumber());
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
