package epsim.core.internal.schedule;

import epsim.core.Loop;

/** A loop that surely ends, though perhaps not in any time that one can wait for. */
public final class BoundedLoop implements Loop {
    private final Scheduler scheduler;
    private final long knowledgeAtEntry;
    private int spentAtLastLap = -1;

    public BoundedLoop(Scheduler scheduler) {
        this.scheduler = scheduler;
        knowledgeAtEntry = scheduler.store.listener().knowledge();
    }

    @Override
    public void lap(long cursor) {
        // A lap that never reached the scheduler counts too, so that the step limit ends a very long loop of them.
        if (scheduler.spent() == spentAtLastLap) {
            scheduler.spendStep();
        }
        spentAtLastLap = scheduler.spent();
        scheduler.store.listener().forget(knowledgeAtEntry, cursor);
    }
}
