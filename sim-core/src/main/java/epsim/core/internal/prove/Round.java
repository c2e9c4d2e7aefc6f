package epsim.core.internal.prove;

import epsim.core.Options;
import epsim.core.internal.schedule.ThreadActor;
import java.util.List;

/**
 * One search of the whole tree.
 *
 * @param memory never {@code ANY}
 */
record Round(
        Options.Memory memory,
        Contended contended,
        Prover.Scope scope,
        Agenda agenda,
        Visited visited,
        Atomicity atomicity) {
    /** The main thread's first step is not the scheduler's choice, so the tree begins with it. */
    static Round begin(Options.Memory memory, Contended contended, Prover.Scope scope) {
        SearchNode root = new SearchNode(null, new long[] {ThreadActor.MAIN_ID}, List.of(), 0);
        root.chosen.add(ThreadActor.MAIN_ID);
        root.handedOut = 1;
        return new Round(
                memory,
                contended,
                scope,
                new Agenda(new Branch(root, ThreadActor.MAIN_ID, List.of(), List.of())),
                new Visited(),
                new Atomicity());
    }

    /** Reordering steps can add preemptions, so under a bound no order stands for another. */
    boolean reducesOrders() {
        return scope.reduction() != Reduction.NONE && scope.maxPreemptions().isEmpty();
    }

    boolean cachesStates() {
        return scope.reduction() == Reduction.ORDERS_AND_STATES;
    }
}
