package epsim.core.internal.run;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.BrokenInvariant;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.internal.memory.CheckedHeap;
import epsim.core.internal.observe.CallRecorder;
import epsim.core.internal.observe.RaceDetector;
import epsim.core.internal.observe.TraceRecorder;
import epsim.core.internal.schedule.Faults;
import epsim.core.internal.schedule.RecordedDetail;
import epsim.core.internal.schedule.RunPlan;
import epsim.core.internal.schedule.Scheduler;
import epsim.core.internal.schedule.StuckThreads;
import epsim.core.internal.schedule.ThreadActor;
import epsim.core.internal.state.ListenerWithRaces;
import epsim.core.internal.state.RunFindings;
import epsim.core.internal.state.RunListener;
import epsim.core.internal.state.Store;
import epsim.core.internal.trace.Trace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run: it puts the parts together, and turns their ending into an outcome. */
public final class SimulatedRun {
    private final Store store;
    private final Scheduler scheduler;
    private final RunFindings findings;
    private final CheckedHeap heap;
    private final Simulation simulation;
    private final @Nullable RaceDetector races;
    private final List<Trace.Entry> entries = new ArrayList<>(0);

    SimulatedRun(Workspace workspace, Program program, RunPlan plan, RecordedDetail detail) {
        store = workspace.store;
        scheduler = new Scheduler(store, workspace.fibers, workspace.cycles, plan, detail, () -> runMain(program));
        findings = scheduler.findings();
        Faults faults = new Faults(scheduler, workspace.faultPoints);
        heap = new CheckedHeap(store, workspace.words, scheduler, faults, plan, detail);
        simulation = new Simulation(store, scheduler, faults, heap);
        races = plan.races() ? new RaceDetector(store, scheduler, heap) : null;
        RunListener detector = races == null ? RunListener.NONE : races;
        ListenerWithRaces listener = switch (detail) {
            case TRACE -> new TraceRecorder(store, scheduler, heap, entries);
            case CALLS -> new CallRecorder(store, scheduler, entries);
            case NONE, NAMES, ALLOCATIONS -> plan.listener();
        };
        if (listener != null) {
            listener.passAccessesTo(detector);
        }
        store.listen(listener == null ? detector : listener);
    }

    private void runMain(Program program) {
        program.run(simulation);
    }

    /**
     * Makes the run.
     *
     * @param which names the run if the program throws
     */
    @CanIgnoreReturnValue
    public Outcome execute(Supplier<String> which) {
        scheduler.start();
        if (!findings.isFrozen()) {
            if (scheduler.allForegroundThreadsEnded()) {
                heap.leaks().forEach(leak -> findings.record(leak, 0));
            } else {
                new StuckThreads(scheduler).verdict().forEach(stuck -> findings.record(stuck, 0));
            }
        }
        findings.freeze();
        Optional<BrokenInvariant> damage = heap.firstDamage(!findings.isEmpty());
        // Unwinding runs the program's finally blocks, which must not count.
        int steps = scheduler.steps();
        long scheduleHash = scheduler.scheduleHash();
        scheduler.unwindThreads();
        return findings.outcome(damage, steps, scheduleHash, which);
    }

    /** Makes the run only to count its steps. If the program throws, the run of some seed will show that. */
    public int measureSteps() {
        scheduler.start();
        findings.freeze();
        scheduler.unwindThreads();
        findings.throwIfCancelled();
        return scheduler.steps();
    }

    /** Empty unless the run was prepared with {@link RecordedDetail#TRACE} or {@link RecordedDetail#CALLS}. */
    public List<Trace.Entry> entries() {
        return entries;
    }

    public Optional<RaceDetector> races() {
        return Optional.ofNullable(races);
    }

    public boolean hasTimers() {
        return scheduler.clock().hasTimers();
    }

    /** Whether an access that has been made could still turn out to race. */
    public boolean mayYetRace() {
        return races != null && !races.isSettled();
    }

    /** What a location is called in all runs. */
    public long identityOf(int location) {
        return store.id(location);
    }

    /** Whether the running thread is alone, and has waited for the end of every other. */
    public boolean followsAllOthers() {
        return scheduler.isAlone() && scheduler.threads().stream().allMatch(task -> !task.isOver() || task.wasJoined());
    }

    /** The threads that wait for a lock, each with that lock's identity. */
    public Map<ThreadActor, Long> lockWaiters() {
        Map<ThreadActor, Long> waiters = new LinkedHashMap<>();
        for (ThreadActor task : scheduler.threads()) {
            task.awaitedLockId().ifPresent(lock -> waiters.put(task, lock));
        }
        return waiters;
    }

    int spent() {
        return scheduler.spent();
    }
}
