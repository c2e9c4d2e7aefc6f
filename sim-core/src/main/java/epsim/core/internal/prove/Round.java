package epsim.core.internal.prove;

import epsim.core.Options;
import epsim.core.internal.schedule.ThreadActor;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One search of the whole tree.
 *
 * @param memory never {@code ANY}
 */
record Round(
        Options.Memory memory,
        Contended contended,
        Prover.Scope scope,
        Lessons lessons,
        Agenda agenda,
        Visited visited,
        AtomicLong completeRuns,
        AtomicLong soundRuns,
        AtomicLong outdatedRuns) {
    /** Trying every actor everywhere comes to many more states than the orders alone do. */
    private static final int ORDERS_PER_STATE = 16;

    /**
     * What all rounds gather together.
     *
     * @param polls whether a thread has polled in vain. Such runs stop early anyway, so others that do cost nothing more
     */
    record Lessons(Conflicts conflicts, LockOrder lockOrder, AtomicBoolean polls) {
        Lessons() {
            this(new Conflicts(), new LockOrder(), new AtomicBoolean());
        }
    }

    /** The main thread's first step is not the scheduler's choice, so the tree begins with it. */
    static Round begin(Options.Memory memory, Contended contended, Prover.Scope scope, Lessons lessons) {
        SearchNode root = new SearchNode(null, new long[] {ThreadActor.MAIN_ID}, List.of(), 0);
        root.chosen.add(ThreadActor.MAIN_ID);
        root.handedOut = 1;
        return new Round(
                memory,
                contended,
                scope,
                lessons,
                new Agenda(new Branch(root, ThreadActor.MAIN_ID, List.of(), List.of())),
                new Visited(),
                new AtomicLong(),
                new AtomicLong(),
                new AtomicLong());
    }

    Round next(Options.Memory otherMemory, Contended otherContended) {
        return begin(otherMemory, otherContended, scope, lessons);
    }

    /** Whether it has taken a step in one piece that has to be split, and so proves nothing. */
    boolean isOutdated() {
        return !contended.with(lessons).equals(contended);
    }

    /**
     * Counts a run, and says whether to start again. Conflicts come to light in bunches, so an outdated round goes on for
     * a quarter as long again to find the rest.
     */
    boolean hasHadItsTime() {
        if (!isOutdated()) {
            soundRuns.incrementAndGet();
            return false;
        }
        return outdatedRuns.incrementAndGet() > soundRuns.get() / 4;
    }

    /** Reordering steps can add preemptions, so under a bound no order stands for another. */
    boolean reducesOrders() {
        return scope.reduction() != Reduction.NONE && scope.maxPreemptions().isEmpty();
    }

    boolean cachesStates() {
        return scope.reduction() == Reduction.ORDERS_AND_STATES || scope.reduction() == Reduction.ORDERS_THEN_STATES;
    }

    boolean stopsAtVisitedStates() {
        return scope.reduction() == Reduction.ORDERS_AND_STATES
                || !reducesOrders()
                || lessons.polls().get()
                || agenda.hasTriedAllOnAPath()
                || completeRuns.get() > (long) ORDERS_PER_STATE * visited.size();
    }
}
