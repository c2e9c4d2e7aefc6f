package epsim.upstream.internal.plan;

import java.util.List;

/** A number in a plan that the model can only guess, since the library has locks and allocations that it leaves out. */
sealed interface Guess permits Stop, FailingAllocation {
    /** The index of the move that has the number. */
    int move();

    /** The line under which a run logs the places that the number may stand for. */
    int line();

    /** Whether the outcome is likely to depend on it, so that its alternatives are tried first. */
    boolean isDecisive();

    /** The numbers of those places, the likeliest first. */
    List<Integer> ranked(List<Place> places);
}
