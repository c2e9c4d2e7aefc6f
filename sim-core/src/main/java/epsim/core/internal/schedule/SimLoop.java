package epsim.core.internal.schedule;

import epsim.core.Loop;
import epsim.core.internal.state.AccessLog;
import epsim.core.internal.state.Store;
import org.jspecify.annotations.Nullable;

/**
 * Finds cycles in a loop. Each lap is compared with the one before, which stops a poll after one idle lap, and with a
 * mark that moves up at powers of two (Brent's algorithm), which finds a cycle of any length.
 */
public final class SimLoop implements Loop {
    /** Who loops, which decides what it means if the loop is endless. */
    public enum Kind {
        LIBRARY,
        /** A library's walk along a list. Its body may gather results that the cursor does not stand for. */
        WALK,
        POLLING,
        WAIT
    }

    /** The state at the start of a lap. */
    static final class Mark {
        int lap;
        long cursor;
        long effect;
        long entry;
        int locations;
        boolean beginsStep;

        void copy(Mark other) {
            lap = other.lap;
            cursor = other.cursor;
            effect = other.effect;
            entry = other.entry;
            locations = other.locations;
            beginsStep = other.beginsStep;
        }
    }

    final Kind kind;
    final String awaited;
    final int number;
    private final Scheduler scheduler;
    private final Store store;
    private final Mark last = new Mark();
    private final Mark distant = new Mark();
    private final long knowledgeAtEntry;
    private int laps;
    private int stride;
    private boolean isOutermost;

    public SimLoop(Scheduler scheduler, Kind kind, String awaited) {
        this.scheduler = scheduler;
        store = scheduler.store;
        this.kind = kind;
        this.awaited = awaited;
        number = scheduler.loops++;
        knowledgeAtEntry = store.listener().knowledge();
    }

    @Override
    public void lap(long cursor) {
        scheduler.spendStep();
        if (!scheduler.isOnThread()) {
            // An event cannot wait. If its loop is endless, the step limit ends the run.
            return;
        }
        if (kind != Kind.WALK) {
            store.listener().forget(knowledgeAtEntry, cursor);
        }
        ThreadActor task = scheduler.thread();
        AccessLog log = task.log;
        if (log == null) {
            log = task.startLog();
            isOutermost = true;
        }
        IdleCycle cycle = laps == 0 ? null : cycleFrom(last, log, cursor);
        if (cycle == null && distant.lap != last.lap) {
            cycle = cycleFrom(distant, log, cursor);
        }
        if (cycle != null) {
            waitForAChange(task, cycle);
            stride = 0;
        } else if (kind == Kind.POLLING) {
            scheduler.point(SwitchPoint.CALL, null);
        }
        mark(log, cursor);
        store.listener().lap(number, laps, cursor, kind == Kind.WAIT);
    }

    /** Says that it has made its last lap. This only saves time. */
    public void end() {
        if (isOutermost) {
            scheduler.thread().leftLoops();
        }
    }

    private void waitForAChange(ThreadActor task, IdleCycle cycle) {
        scheduler.idleThreads.add(task, cycle);
        if (kind == Kind.WAIT) {
            store.listener().waits(() -> awaited);
        } else {
            store.listener().idle(number, cycle.laps);
        }
        scheduler.reschedule(task, SwitchPoint.CALL, null);
        scheduler.idleThreads.remove(task);
    }

    private @Nullable IdleCycle cycleFrom(Mark start, AccessLog log, long cursor) {
        if (start.cursor != cursor || start.effect != log.effect || !log.reaches(start.entry)) {
            return null;
        }
        return scheduler.cycles.find(scheduler, log, this, start, laps + 1 - start.lap);
    }

    private void mark(AccessLog log, long cursor) {
        store.beginLap();
        last.lap = ++laps;
        last.cursor = cursor;
        last.effect = log.effect;
        last.entry = log.end;
        last.locations = store.size();
        last.beginsStep = !store.isStepUsed();
        if (laps - distant.lap >= stride) {
            distant.copy(last);
            stride = Math.max(1, stride * 2);
        }
    }
}
