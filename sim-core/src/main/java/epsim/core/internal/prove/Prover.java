package epsim.core.internal.prove;

import epsim.core.Options;
import epsim.core.Outcome;
import epsim.core.Program;
import epsim.core.internal.run.SimulatedRun;
import epsim.core.internal.run.Workspace;
import epsim.core.internal.schedule.Chooser;
import epsim.core.internal.schedule.RecordedDetail;
import epsim.core.internal.schedule.RunPlan;
import epsim.core.internal.search.DecisionLog;
import epsim.core.internal.search.ScheduleRecorder;
import epsim.core.internal.trace.Schedule;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Explores every run of a program. Each of any number of Java threads takes an {@link Explorer} and calls it until it
 * has no more to do.
 */
public final class Prover {
    /** Which runs are explored. */
    public record Scope(Reduction reduction, OptionalInt maxPreemptions) {
        public static final Scope EVERYTHING = new Scope(Reduction.ORDERS_THEN_STATES, OptionalInt.empty());
    }

    /** Is told of each complete run, on the thread that made it. */
    public interface Listener {
        /**
         * Returns whether the search should go on.
         *
         * @param schedule makes the run again, to name its choices
         */
        boolean completed(Outcome outcome, Supplier<Schedule> schedule);
    }

    /**
     * What has been done.
     *
     * @param complete the runs that went to their end
     * @param covered the runs that were stopped because others cover the rest, or were made before the search started again
     * @param tooLong the runs that hit a limit; with any, nothing is proved
     * @param racingFields the fields at whose accesses threads switch too, because those race
     */
    public record Summary(boolean exhausted, long complete, long covered, long tooLong, List<String> racingFields) {}

    private final Program program;
    private final Options options;
    private final Listener listener;
    private final AtomicLong runs = new AtomicLong();
    private final AtomicLong tooLong = new AtomicLong();
    private long completeInOtherHeap;
    private boolean finished;
    private volatile Round round;
    private volatile boolean stopped;

    /** With {@link Options.Memory#ANY}, both modes are explored. The strategy and the switching do not apply. */
    public Prover(Program program, Options options, Scope scope, Listener listener) {
        this.program = program;
        this.options = options;
        this.listener = listener;
        round = Round.begin(
                options.memory() == Options.Memory.GLIBC ? Options.Memory.GLIBC : Options.Memory.ASAN,
                Contended.NOTHING,
                scope,
                new Round.Lessons());
    }

    public Explorer newExplorer() {
        return new Explorer();
    }

    /** Does the whole search on the calling thread. */
    public Summary exploreAll() {
        Explorer explorer = newExplorer();
        while (explorer.exploreOne()) {
            // The listener sees each run.
        }
        return summary();
    }

    public synchronized Summary summary() {
        List<String> racing = round.contended().racing();
        long complete = completeInOtherHeap + round.completeRuns().get();
        long cutOff = tooLong.get();
        return new Summary(finished && !stopped, complete, runs.get() - complete - cutOff, cutOff, racing);
    }

    /** One Java thread's part in the search. */
    public final class Explorer {
        private final Workspace workspace = new Workspace(options.threads());
        private volatile boolean exploring;

        /** Makes one run. False if there is nothing left to do. */
        public boolean exploreOne() {
            Round current = round;
            Branch branch = current.agenda().take();
            if (branch == null) {
                return advance(current);
            }
            boolean survived = false;
            exploring = true;
            try {
                explore(current, branch);
                survived = true;
            } finally {
                if (!survived) {
                    stop();
                }
                exploring = false;
                current.agenda().done();
            }
            return !stopped;
        }

        public long heartbeat() {
            // One that waits for work is alive as long as runs are being finished.
            return workspace.heartbeat() + (exploring ? 0 : runs.get());
        }

        private void explore(Round current, Branch branch) {
            SteeredRun execution = new SteeredRun(current, branch, options.races());
            DecisionLog decisions = new DecisionLog(execution);
            SimulatedRun run =
                    workspace.prepare(program, plan(current, decisions, execution.listener), RecordedDetail.NONE);
            execution.steer(run);
            Outcome outcome = run.execute(() -> "a run of the exhaustive search");
            SteeredRun.Ending ending = execution.finish(outcome);
            runs.incrementAndGet();
            if (ending != SteeredRun.Ending.COVERED) {
                (ending == SteeredRun.Ending.COMPLETE ? current.completeRuns() : tooLong).incrementAndGet();
            }
            Contended contended = execution.listener.contended;
            if ((ending == SteeredRun.Ending.COMPLETE || !outcome.findings().isEmpty())
                    && !listener.completed(outcome, () -> schedule(current, decisions))) {
                stop();
            } else if (current.hasHadItsTime() || !contended.equals(current.contended())) {
                restart(current, contended);
            }
        }

        private Schedule schedule(Round current, DecisionLog decisions) {
            ScheduleRecorder recording = new ScheduleRecorder(decisions.playback());
            RunPlan plan = plan(current, recording, null);
            workspace.prepare(program, plan, RecordedDetail.NAMES).execute(() -> "a run of the exhaustive search");
            return new Schedule(plan.memory(), plan.switching(), recording.choices());
        }
    }

    private RunPlan plan(Round current, Chooser chooser, @Nullable FootprintListener footprints) {
        return new RunPlan(
                current.memory(),
                Options.Switching.ACCESSES,
                footprints != null,
                options.stepLimit(),
                chooser,
                footprints);
    }

    private synchronized boolean advance(Round ended) {
        if (round.equals(ended) && !stopped && !finished && ended.agenda().isExhausted()) {
            if (ended.isOutdated()) {
                restart(ended, ended.contended());
            } else if (isLast(ended)) {
                finished = true;
            } else {
                completeInOtherHeap = ended.completeRuns().get();
                round = ended.next(Options.Memory.GLIBC, ended.contended());
            }
        }
        return !stopped && !round.equals(ended);
    }

    private boolean isLast(Round current) {
        return current.memory() == Options.Memory.GLIBC || options.memory() == Options.Memory.ASAN;
    }

    private synchronized void restart(Round outdated, Contended contended) {
        if (round.equals(outdated) && !stopped && !finished) {
            round = outdated.next(outdated.memory(), contended.with(outdated.lessons()));
            outdated.agenda().close();
        }
    }

    private synchronized void stop() {
        stopped = true;
        round.agenda().close();
    }
}
