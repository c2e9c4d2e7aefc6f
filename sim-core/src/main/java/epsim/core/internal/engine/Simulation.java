package epsim.core.internal.engine;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import epsim.core.Atomic;
import epsim.core.Cell;
import epsim.core.Channel;
import epsim.core.Condition;
import epsim.core.Finding;
import epsim.core.Heap;
import epsim.core.Loop;
import epsim.core.Mutex;
import epsim.core.Ref;
import epsim.core.Sim;
import epsim.core.SimThread;
import epsim.core.Timer;
import epsim.core.TrapHandler;
import epsim.core.internal.trace.TraceAction;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The model's view of a run. */
final class Simulation implements Sim {
    /** Stands for the list of threads, whose order decides where each one's memory lies. */
    private static final long THREAD_LIST = Mix.of(-1, 1);

    private final Run run;
    private final Scheduler scheduler;
    private final Faults faults;

    Simulation(Run run) {
        this.run = run;
        scheduler = run.scheduler;
        faults = run.faults;
    }

    @Override
    public Heap heap() {
        return run.heap;
    }

    @Override
    public SimThread spawn(String name, Runnable body) {
        return spawn(name, false, body);
    }

    private SimThread spawn(String name, boolean daemon, Runnable body) {
        run.store.unrepeatable();
        if (run.observer != null) {
            run.observer.touched(THREAD_LIST, true);
        }
        Task task = scheduler.spawn(name, daemon, body);
        if (run.recorder != null) {
            run.recorder.add(new TraceAction.Spawned(task.name()));
        }
        return task;
    }

    @Override
    public SimThread spawnDaemon(String name, Runnable body) {
        return spawn(name, true, body);
    }

    @Override
    public SimThread currentThread() {
        return scheduler.thread();
    }

    @Override
    public Mutex mutex(String name) {
        return new SimLock(run, name, false, OptionalLong.empty());
    }

    @Override
    public Mutex mutex(String name, long address) {
        return new SimLock(run, name, false, OptionalLong.of(address));
    }

    @Override
    public Mutex spinlock(String name) {
        return new SimLock(run, name, true, OptionalLong.empty());
    }

    @Override
    public Mutex spinlock(String name, long address) {
        return new SimLock(run, name, true, OptionalLong.of(address));
    }

    @Override
    public Condition condition(String name) {
        return new SimCondition(run, this, name);
    }

    @Override
    public Atomic atomic(String name, long initial) {
        return new SimAtomic(run, name, initial);
    }

    @Override
    public Cell cell(long initial) {
        return new SimCell(run.store, run.newLocation(initial));
    }

    @Override
    public <T> Ref<T> ref() {
        return new SimRef<>(run);
    }

    @Override
    public <T> Channel<T> channel() {
        return new SimChannel<>(run);
    }

    @Override
    public Loop loop() {
        return new SimLoop(run, SimLoop.Kind.LIBRARY, "");
    }

    @Override
    public Loop pollingLoop() {
        return new SimLoop(run, SimLoop.Kind.POLLING, "");
    }

    @Override
    public Loop boundedLoop() {
        Observer observer = run.observer;
        if (observer == null) {
            return cursor -> {};
        }
        long knowledgeAtEntry = observer.knowledge();
        return cursor -> observer.forget(Mix.of(knowledgeAtEntry, cursor));
    }

    @Override
    public void call(Supplier<String> text) {
        scheduler.point(Point.CALL, null);
        if (run.recorder != null) {
            run.recorder.add(new TraceAction.Call(run.evaluate(text)));
        }
    }

    @Override
    public void preempt() {
        scheduler.point(Point.SYNC, null);
    }

    @Override
    public void note(Supplier<String> text) {
        if (run.recorder != null) {
            run.recorder.addWithStack(new TraceAction.Note(run.evaluate(text)));
        }
    }

    @Override
    public void post(Supplier<String> text, Runnable event) {
        post(Event.Kind.DEVICE, null, text, event);
    }

    private void post(Event.Kind kind, @Nullable Object group, Supplier<String> text, Runnable event) {
        run.store.unrepeatable();
        scheduler.enable(scheduler.event(kind, group, text, event));
    }

    @Override
    public void postSymmetric(Object group, Supplier<String> text, Runnable event) {
        post(Event.Kind.DEVICE, group, text, event);
    }

    @Override
    public void postFault(String name, Runnable fault) {
        if (scheduler.choose(Chooser.Question.FAULT_EVENT, name, 2) == 1) {
            post(Event.Kind.FAULT, null, () -> name, fault);
        }
    }

    @Override
    public void allowFault(String name, int times) {
        faults.allow(name, times);
    }

    @Override
    public void forceFault(String name) {
        faults.force(name);
    }

    @Override
    public boolean faultPoint(String name, String site) {
        return faults.strikes(name, site);
    }

    @Override
    public int choose(String name, int options) {
        checkArgument(options > 0, "the choice '%s' has no options", name);
        return faults.freeChoice(name, options);
    }

    @Override
    public Duration now() {
        return run.clock.now();
    }

    @Override
    public Timer timer(Duration delay) {
        return run.clock.start(delay, () -> "a timer of " + Clock.format(delay) + " runs out", null);
    }

    @Override
    public Timer after(Duration delay, Supplier<String> text, Runnable event) {
        run.store.unrepeatable();
        return run.clock.start(delay, text, event);
    }

    @Override
    public void sleep(Duration duration) {
        await("the end of its sleep", timer(duration)::expired);
    }

    @Override
    public void await(String what, BooleanSupplier condition) {
        checkState(scheduler.isOnThread(), "a device event cannot wait for %s", what);
        scheduler.point(Point.SYNC, null);
        Loop loop = new SimLoop(run, SimLoop.Kind.WAIT, what);
        do {
            loop.lap();
        } while (!condition.getAsBoolean());
    }

    @Override
    public void check(boolean condition, String assertion) {
        if (!condition) {
            throw fail(Finding.Kind.ASSERTION, "assertion failed: " + assertion);
        }
    }

    @Override
    public RuntimeException fail(Finding.Kind kind, String message) {
        return run.fail(run.finding(kind, message), 0);
    }

    @Override
    public void report(Finding.Kind kind, String message) {
        run.record(run.finding(kind, message), 0);
    }

    @Override
    public RuntimeException exit(String reason) {
        if (run.recorder != null) {
            run.recorder.addWithStack(new TraceAction.Note(reason));
        }
        return run.exit(reason);
    }

    @Override
    public void onTrap(TrapHandler handler) {
        run.trapHandler = handler;
    }
}
