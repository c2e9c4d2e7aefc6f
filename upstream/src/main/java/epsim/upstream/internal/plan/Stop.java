package epsim.upstream.internal.plan;

import java.util.List;

/**
 * A place inside a call where the model's thread lost the processor.
 *
 * @param move the index of the move that ends there
 * @param locks for each lock and unlock of the call so far, the function that locked, or an empty text for an unlock
 */
record Stop(int move, List<String> locks) {
    Stop {
        locks = List.copyOf(locks);
    }

    /**
     * The real switch point that is most like it, counting from 1. The library has locks that the model leaves out, so
     * this counts on from the last lock that both take in a function of the same name.
     *
     * @param real the library's switch points in that call, in the form of {@link #locks}
     */
    int likeliestPoint(List<String> real) {
        int inModel = 0;
        int inLibrary = 0;
        for (int index = 0; index < locks.size(); index++) {
            int ahead = locks.get(index).isEmpty()
                    ? -1
                    : real.subList(inLibrary, real.size()).indexOf(locks.get(index));
            if (ahead >= 0) {
                inModel = index + 1;
                inLibrary += ahead + 1;
            }
        }
        // A lock's point is before it is taken, and an unlock's is after it is released.
        boolean justUnlocked = !locks.isEmpty() && locks.get(locks.size() - 1).isEmpty();
        return inLibrary + locks.size() - inModel + (justUnlocked ? 0 : 1);
    }
}
