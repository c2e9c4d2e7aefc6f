package epsim.core.internal.engine;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.Finding;
import epsim.core.ModelException;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.TrapHandler;
import epsim.core.internal.fiber.Fibers;
import epsim.core.internal.trace.Trace;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run: its parts, what it has found, and how it ends. */
public final class Run {
    /** Unwinds a thread once the run is frozen. It is an error so that a model's catch blocks let it pass. */
    static final class Ended extends Error {
        private static final long serialVersionUID = 1L;

        Ended() {
            super("the run has ended", null, false, false);
        }
    }

    final Workspace workspace;
    final Fibers fibers;
    final Store store;
    final Scheduler scheduler;
    final Clock clock;
    final Faults faults;
    final CheckedHeap heap;
    final Invariants invariants = new Invariants(this);
    final List<SimLock> locks = new ArrayList<>();
    final boolean namesEvents;
    final boolean keepsAllocationStacks;
    final @Nullable RaceDetector races;
    final @Nullable Observer observer;

    @Nullable
    Recorder recorder;

    @Nullable
    TrapHandler trapHandler;

    /** Set while the text of a note is evaluated: nothing is tracked, checked or switched. */
    boolean quiet;

    int loops;

    private final List<Finding> findings = new ArrayList<>(0);
    private final List<Trace.Entry> entries;
    private boolean frozen;
    private boolean hitStepLimit;
    private @Nullable String exitReason;
    private @Nullable Throwable crash;

    Run(Workspace workspace, Program program, Plan plan, Detail detail) {
        this.workspace = workspace;
        fibers = workspace.fibers;
        store = workspace.store;
        observer = plan.observer();
        namesEvents = detail != Detail.NONE;
        keepsAllocationStacks = detail == Detail.ALLOCATIONS || detail == Detail.TRACE;
        entries = detail == Detail.TRACE ? new ArrayList<>() : List.of();
        scheduler = new Scheduler(this, plan, () -> program.run(new Simulation(this)));
        clock = new Clock(this);
        faults = new Faults(this);
        heap = new CheckedHeap(this, plan);
        races = plan.races() ? new RaceDetector(this) : null;
        recorder = detail == Detail.TRACE ? new Recorder(this, entries) : null;
    }

    /**
     * Makes the run.
     *
     * @param which names the run if the program throws
     */
    @CanIgnoreReturnValue
    public Outcome execute(Supplier<String> which) {
        scheduler.start();
        if (!frozen) {
            if (scheduler.allForegroundThreadsEnded()) {
                heap.leaks().forEach(leak -> record(leak, 0));
            } else {
                record(new StuckThreads(this).verdict(), 0);
            }
            freeze();
        }
        Outcome outcome = new Outcome(
                findings,
                invariants.first(!findings.isEmpty()),
                Optional.ofNullable(exitReason),
                hitStepLimit,
                scheduler.steps,
                Mix.of(scheduler.scheduleHash));
        scheduler.unwindThreads();
        if (crash != null) {
            throw new ModelException(which.get(), crash);
        }
        return outcome;
    }

    /** Makes the run only to count its steps. If the program throws, the run of some seed will show that. */
    public int measureSteps() {
        scheduler.start();
        freeze();
        scheduler.unwindThreads();
        return scheduler.steps;
    }

    /** Empty unless the run was prepared with {@link Detail#TRACE}. */
    public List<Trace.Entry> entries() {
        return entries;
    }

    /** The numbers of the earlier accesses of the races that were found. */
    public Set<Long> racingAccesses() {
        return races == null ? Set.of() : races.earlierAccesses();
    }

    /** Has the run keep the stacks of these accesses, which an identical run found to race. */
    public void keepStacksOf(Set<Long> accesses) {
        if (races != null) {
            races.keepStacksOf(accesses);
        }
    }

    /** Whether the future depends on tracked state and on what the actors know, and on no timer or earlier access. */
    public boolean isSelfContained() {
        return !clock.hasTimers() && (races == null || races.isSettled());
    }

    /** The threads that wait for a lock, each with that lock's identity. */
    public Map<Task, Long> lockWaiters() {
        Map<Task, Long> waiters = new LinkedHashMap<>();
        for (Task task : scheduler.tasks) {
            if (task.awaitedLock != null) {
                waiters.put(task, task.awaitedLock.id);
            }
        }
        return waiters;
    }

    /** A tracked location that the running actor makes. */
    int newLocation(long initial) {
        long id = scheduler.actor().nextChildId();
        if (observer != null) {
            observer.made(id);
        }
        return store.create(id, initial);
    }

    String actorName() {
        return scheduler.actor() instanceof Task task ? task.name() : Trace.DEVICE;
    }

    Finding.Site here(String what) {
        return new Finding.Site(actorName(), what, Stacks.current());
    }

    Finding finding(Finding.Kind kind, String message) {
        return new Finding(kind, message, actorName(), Stacks.current(), Optional.empty(), Optional.empty(), List.of());
    }

    void record(Finding finding, long address) {
        if (!frozen) {
            findings.add(finding);
            if (recorder != null) {
                recorder.failed(finding, address);
            }
        }
    }

    /** Ends the run with a finding. Like the other endings it never returns; its type lets callers write {@code throw}. */
    RuntimeException fail(Finding finding, long address) {
        record(finding, address);
        return end();
    }

    RuntimeException exit(String reason) {
        if (!frozen) {
            exitReason = reason;
        }
        return end();
    }

    RuntimeException giveUp() {
        hitStepLimit |= !frozen;
        return end();
    }

    RuntimeException end() {
        freeze();
        throw new Ended();
    }

    void crash(Throwable thrown) {
        if (!frozen) {
            crash = thrown;
            freeze();
        }
    }

    void unwindIfEnded() {
        if (frozen) {
            throw new Ended();
        }
    }

    /** Orders the running actor after whoever released into this clock. */
    void acquire(VectorClock from) {
        if (races != null && !quiet) {
            races.acquire(from);
        }
    }

    void release(VectorClock into) {
        if (races != null && !quiet) {
            races.release(into);
        }
    }

    /** Evaluates a model's text without its reads becoming part of the run. */
    String evaluate(Supplier<String> text) {
        if (quiet) {
            return text.get();
        }
        AccessLog log = store.log;
        boolean stepUsed = store.stepUsed;
        store.log = null;
        store.observer = null;
        quiet = true;
        String result = text.get();
        quiet = false;
        store.observer = observer;
        store.log = log;
        store.stepUsed = stepUsed;
        return result;
    }

    private void freeze() {
        frozen = true;
        recorder = null;
    }
}
