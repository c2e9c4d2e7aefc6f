package epsim.core.internal.run;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;

import epsim.core.Atomic;
import epsim.core.Awaited;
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
import epsim.core.internal.memory.CheckedHeap;
import epsim.core.internal.schedule.BoundedLoop;
import epsim.core.internal.schedule.Chooser;
import epsim.core.internal.schedule.Clock;
import epsim.core.internal.schedule.EventActor;
import epsim.core.internal.schedule.Faults;
import epsim.core.internal.schedule.Scheduler;
import epsim.core.internal.schedule.SimLock;
import epsim.core.internal.schedule.SimLoop;
import epsim.core.internal.schedule.SwitchPoint;
import epsim.core.internal.schedule.ThreadActor;
import epsim.core.internal.state.Mix;
import epsim.core.internal.state.RunFindings;
import epsim.core.internal.state.Store;
import epsim.core.internal.sync.SimAtomic;
import epsim.core.internal.sync.SimCell;
import epsim.core.internal.sync.SimChannel;
import epsim.core.internal.sync.SimCondition;
import epsim.core.internal.sync.SimRef;
import epsim.core.internal.trace.TraceAction;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The model's view of a run. */
final class Simulation implements Sim {
    /** Stands for the list of threads, whose order decides where each one's memory lies. */
    private static final long THREAD_LIST = Mix.of(-1, 1);

    private final Store store;
    private final Scheduler scheduler;
    private final Faults faults;
    private final CheckedHeap heap;
    private final RunFindings findings;
    private final Clock clock;

    Simulation(Store store, Scheduler scheduler, Faults faults, CheckedHeap heap) {
        this.store = store;
        this.scheduler = scheduler;
        this.faults = faults;
        this.heap = heap;
        findings = scheduler.findings();
        clock = scheduler.clock();
    }

    @Override
    public Heap heap() {
        return heap;
    }

    @Override
    public SimThread spawn(String name, Runnable body) {
        return spawn(name, false, body);
    }

    private SimThread spawn(String name, boolean daemon, Runnable body) {
        store.unrepeatable();
        store.listener().touched(THREAD_LIST, true);
        store.listener().used(THREAD_LIST, true);
        ThreadActor task = scheduler.spawn(name, daemon, body);
        store.listener().did(new TraceAction.Spawned(task.name()));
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
        return new SimLock(scheduler, name, false, OptionalLong.empty(), heap::touch);
    }

    @Override
    public Mutex mutex(String name, long address) {
        return new SimLock(scheduler, name, false, OptionalLong.of(address), heap::touch);
    }

    @Override
    public Mutex spinlock(String name) {
        return new SimLock(scheduler, name, true, OptionalLong.empty(), heap::touch);
    }

    @Override
    public Mutex spinlock(String name, long address) {
        return new SimLock(scheduler, name, true, OptionalLong.of(address), heap::touch);
    }

    @Override
    public Condition condition(String name) {
        return new SimCondition(store, scheduler, this, name);
    }

    @Override
    public Atomic atomic(String name, long initial) {
        return new SimAtomic(store, scheduler, name, initial);
    }

    @Override
    public Cell cell(long initial) {
        return new SimCell(store, scheduler.newLocation(initial));
    }

    @Override
    public <T> Ref<T> ref() {
        return new SimRef<>(store, scheduler.newLocation(0));
    }

    @Override
    public <T> Channel<T> channel() {
        return new SimChannel<>(store, scheduler.newLocation(0), scheduler.newLocation(0));
    }

    @Override
    public Loop loop() {
        return new SimLoop(scheduler, SimLoop.Kind.LIBRARY, "");
    }

    @Override
    public Loop pollingLoop() {
        return new SimLoop(scheduler, SimLoop.Kind.POLLING, "");
    }

    @Override
    public Loop boundedLoop() {
        return new BoundedLoop(scheduler);
    }

    @Override
    public void call(Supplier<String> text) {
        scheduler.point(SwitchPoint.CALL, null);
        store.listener().called(text);
    }

    @Override
    public void preempt() {
        scheduler.point(SwitchPoint.SYNC, null);
    }

    @Override
    public void note(Supplier<String> text) {
        store.listener().noted(text);
    }

    @Override
    public void post(Supplier<String> text, Runnable event) {
        post(EventActor.Kind.DEVICE, null, text, event);
    }

    private void post(EventActor.Kind kind, @Nullable Object group, Supplier<String> text, Runnable event) {
        store.unrepeatable();
        scheduler.enable(scheduler.event(kind, group, text, event));
    }

    @Override
    public void postSymmetric(Object group, Supplier<String> text, Runnable event) {
        post(EventActor.Kind.DEVICE, group, text, event);
    }

    @Override
    public void postFault(String name, Runnable fault) {
        if (scheduler.choose(Chooser.Question.FAULT_EVENT, name, 2) == 1) {
            post(EventActor.Kind.FAULT, null, () -> name, fault);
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
        return clock.now();
    }

    @Override
    public Timer timer(Duration delay) {
        return clock.start(delay, () -> "a timer of " + Clock.format(delay) + " runs out", null);
    }

    @Override
    public Timer after(Duration delay, Supplier<String> text, Runnable event) {
        store.unrepeatable();
        return clock.start(delay, text, event);
    }

    @Override
    public void sleep(Duration duration) {
        await("the end of its sleep", timer(duration)::expired);
    }

    @Override
    public void await(String what, BooleanSupplier condition) {
        checkState(scheduler.isOnThread(), "a device event cannot wait for %s", what);
        scheduler.point(SwitchPoint.SYNC, null);
        Loop loop = new SimLoop(scheduler, SimLoop.Kind.WAIT, what);
        do {
            loop.lap();
        } while (!condition.getAsBoolean());
    }

    @Override
    public void waitsFor(Supplier<List<Awaited>> awaited) {
        scheduler.thread().waitsFor(awaited);
    }

    @Override
    public void check(boolean condition, String assertion) {
        if (!condition) {
            // Numbers in the text may differ from run to run.
            throw fail(
                    Finding.Kind.ASSERTION,
                    "assertion failed: " + assertion,
                    assertion.replaceAll("(0x\\p{XDigit}|\\d)\\w*", "N"));
        }
    }

    @Override
    public RuntimeException fail(Finding.Kind kind, String message) {
        return findings.fail(findings.finding(kind, message), 0);
    }

    @Override
    public RuntimeException fail(Finding.Kind kind, String message, String detail) {
        return findings.fail(findings.finding(kind, message, detail), 0);
    }

    @Override
    public void report(Finding.Kind kind, String message) {
        findings.record(findings.finding(kind, message), 0);
    }

    @Override
    public RuntimeException exit(String reason) {
        store.listener().didHere(new TraceAction.Note(reason));
        return findings.exit(reason);
    }

    @Override
    public void closedForApplication(String object) {
        findings.closedForApplication(object);
    }

    @Override
    public void onTrap(TrapHandler handler) {
        heap.onTrap((fault, address) -> {
            if (scheduler.isOnThread()) {
                handler.trap(fault, address);
            }
        });
    }
}
