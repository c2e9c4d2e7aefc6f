package epsim.core.internal.engine;

import epsim.core.Loop;
import org.jspecify.annotations.Nullable;

/**
 * Finds cycles in a loop. Each lap is compared with the one before, which stops a poll after one idle lap, and with a
 * mark that moves up at powers of two (Brent's algorithm), which finds a cycle of any length.
 */
final class SimLoop implements Loop {
    /** Who loops, which decides what it means if the loop is endless. */
    enum Kind {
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
    private final Run run;
    private final Mark last = new Mark();
    private final Mark distant = new Mark();
    private final long knowledgeAtEntry;
    private int laps;
    private int stride;

    SimLoop(Run run, Kind kind, String awaited) {
        this.run = run;
        this.kind = kind;
        this.awaited = awaited;
        number = run.loops++;
        knowledgeAtEntry = run.observer == null ? 0 : run.observer.knowledge();
    }

    @Override
    public void lap(long cursor) {
        Scheduler scheduler = run.scheduler;
        scheduler.spendStep();
        if (!scheduler.isOnThread()) {
            // An event cannot wait. If its loop is endless, the step limit ends the run.
            return;
        }
        if (run.observer != null && kind != Kind.WALK) {
            run.observer.forget(Mix.of(knowledgeAtEntry, cursor));
        }
        AccessLog log = scheduler.log();
        IdleCycle cycle = laps == 0 ? null : cycleFrom(last, log, cursor);
        if (cycle == null && distant.lap != last.lap) {
            cycle = cycleFrom(distant, log, cursor);
        }
        if (cycle != null) {
            scheduler.idle(cycle);
            stride = 0;
        } else if (kind == Kind.POLLING) {
            scheduler.point(Point.CALL, null);
        }
        mark(log, cursor);
        if (run.recorder != null) {
            run.recorder.lap(this, laps, cursor);
        }
    }

    private @Nullable IdleCycle cycleFrom(Mark start, AccessLog log, long cursor) {
        if (start.cursor != cursor || start.effect != log.effect || !log.reaches(start.entry)) {
            return null;
        }
        return run.workspace.cycles.prove(run, log, this, start, laps + 1 - start.lap);
    }

    private void mark(AccessLog log, long cursor) {
        Store store = run.store;
        store.period++;
        last.lap = ++laps;
        last.cursor = cursor;
        last.effect = log.effect;
        last.entry = log.end;
        last.locations = store.size;
        last.beginsStep = !store.stepUsed;
        if (laps - distant.lap >= stride) {
            distant.copy(last);
            stride = Math.max(1, stride * 2);
        }
    }
}
