package epsim.core.internal.state;

import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.core.Frame;
import epsim.core.ModelException;
import epsim.core.Outcome;
import epsim.core.ScenarioStep;
import epsim.core.internal.fiber.RunCancelled;
import epsim.core.internal.trace.UpstreamStacks;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a run has found, and how it ends. A run that has ended is frozen: nothing more is recorded. */
public final class RunFindings {
    /** Unwinds a thread once the run is frozen. It is an error so that a model's catch blocks let it pass. */
    public static final class Ended extends Error {
        private static final long serialVersionUID = 1L;

        Ended() {
            super("the run has ended", null, false, false);
        }
    }

    private final Store store;
    private final Supplier<String> actorName;
    private final Supplier<Optional<ScriptedThread>> thread;
    private final List<Finding> findings = new ArrayList<>(0);
    private final List<String> closedForApplication = new ArrayList<>(0);
    private boolean frozen;
    private boolean hitStepLimit;
    private @Nullable String exitReason;
    private @Nullable Throwable crash;
    private @Nullable RunCancelled cancelled;

    public RunFindings(Store store, Supplier<String> actorName, Supplier<Optional<ScriptedThread>> thread) {
        this.store = store;
        this.actorName = actorName;
        this.thread = thread;
    }

    public String actorName() {
        return actorName.get();
    }

    /** The stack of the running actor. */
    public List<Frame> stack() {
        return thread.get().map(ScriptedThread::currentStack).orElseGet(UpstreamStacks::current);
    }

    public Optional<ScenarioStep> step() {
        return thread.get().flatMap(ScriptedThread::step);
    }

    public Finding.Site here(String what) {
        return new Finding.Site(actorName(), what, stack());
    }

    /** A finding of the running actor, where it stands. */
    public Finding finding(Finding.Kind kind, String message) {
        return finding(kind, message, "");
    }

    public Finding finding(Finding.Kind kind, String message, String detail) {
        return new Finding(
                kind, message, actorName(), stack(), Optional.empty(), Optional.empty(), List.of(), detail, step());
    }

    public Finding finding(
            Finding.Kind kind, String message, Optional<Finding.Site> freedAt, Optional<Finding.Site> allocatedAt) {
        return new Finding(kind, message, actorName(), stack(), freedAt, allocatedAt, List.of(), "", step());
    }

    public void record(Finding finding, long address) {
        if (!frozen) {
            findings.add(finding);
            store.listener().failed(finding, address);
        }
    }

    /** Ends the run with a finding. Like the other endings it never returns; its type lets callers write {@code throw}. */
    public RuntimeException fail(Finding finding, long address) {
        record(finding, address);
        return end();
    }

    public RuntimeException exit(String reason) {
        if (!frozen) {
            exitReason = reason;
        }
        return end();
    }

    public void closedForApplication(String object) {
        closedForApplication.add(object);
    }

    public RuntimeException giveUp() {
        hitStepLimit |= !frozen;
        return end();
    }

    public RuntimeException cancel(int steps) {
        if (!frozen) {
            cancelled = new RunCancelled(steps);
        }
        return end();
    }

    public void throwIfCancelled() {
        if (cancelled != null) {
            throw cancelled;
        }
    }

    public RuntimeException end() {
        freeze();
        throw new Ended();
    }

    public void crash(Throwable thrown) {
        if (!frozen) {
            crash = thrown;
            freeze();
        }
    }

    public void unwindIfEnded() {
        if (frozen) {
            throw new Ended();
        }
    }

    public boolean isFrozen() {
        return frozen;
    }

    public void freeze() {
        frozen = true;
        store.listen(RunListener.NONE);
    }

    public boolean isEmpty() {
        return findings.isEmpty();
    }

    /** Throws if the program did, and then {@code which} names the run. */
    public Outcome outcome(Optional<BrokenInvariant> invariant, int steps, long scheduleHash, Supplier<String> which) {
        throwIfCancelled();
        if (crash != null) {
            throw new ModelException(which.get(), crash);
        }
        return new Outcome(
                findings,
                invariant,
                Optional.ofNullable(exitReason),
                hitStepLimit,
                steps,
                scheduleHash,
                closedForApplication);
    }
}
