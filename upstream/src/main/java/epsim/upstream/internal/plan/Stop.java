package epsim.upstream.internal.plan;

import java.util.Comparator;
import java.util.List;

/**
 * A place inside a call where the model's thread lost the processor. Stacks are as {@link SymbolTable} leaves them.
 *
 * @param before the locks and unlocks of the call so far
 * @param stack where it stopped; empty if that is unknown
 * @param isDecisive whether another thread runs meanwhile, and not just the device
 */
record Stop(int move, int line, List<LockOperation> before, List<String> stack, boolean isDecisive) implements Guess {
    /** So many places away, a place in the same function is still tried early. */
    private static final int NEAR = 5;

    record LockOperation(boolean takes, List<String> stack) {}

    Stop {
        before = List.copyOf(before);
    }

    @Override
    public List<Integer> ranked(List<Place> places) {
        int counted = byCounting(places);
        return places.stream()
                .sorted(Comparator.comparingInt(place -> {
                    int distance = Math.abs(place.number() - counted);
                    return place.isIn(stack) ? Math.min(distance, NEAR + distance / NEAR) : distance + 2;
                }))
                .map(Place::number)
                .toList();
    }

    /** Counts on from the last lock that both take in a function of the same name. */
    int byCounting(List<Place> places) {
        List<Place> locks =
                places.stream().filter(place -> place.what().endsWith("lock")).toList();
        int inModel = 0;
        int inLibrary = 0;
        for (int index = 0; index < before.size(); index++) {
            LockOperation operation = before.get(index);
            for (int ahead = inLibrary; operation.takes() && ahead < locks.size(); ahead++) {
                if (locks.get(ahead).what().equals("lock") && locks.get(ahead).isIn(operation.stack())) {
                    inModel = index + 1;
                    inLibrary = ahead + 1;
                    break;
                }
            }
        }
        // A lock's point is before it is taken, so the next one comes after all that the model has done.
        int next = inLibrary + before.size() - inModel;
        return locks.isEmpty()
                ? next + 1
                : locks.get(Math.min(next, locks.size() - 1)).number();
    }
}
