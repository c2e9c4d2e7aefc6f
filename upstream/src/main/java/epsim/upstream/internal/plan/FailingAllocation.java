package epsim.upstream.internal.plan;

import java.util.Comparator;
import java.util.List;

/** An allocation that failed in the model, and its stack as {@link SymbolTable} leaves it. */
record FailingAllocation(int move, List<String> stack) implements Guess {
    @Override
    public int line() {
        return move + 1;
    }

    @Override
    public boolean isDecisive() {
        return true;
    }

    @Override
    public List<Integer> ranked(List<Place> places) {
        return places.stream()
                .sorted(Comparator.comparingLong(this::unlikeness))
                .map(Place::number)
                .toList();
    }

    /** A function that the real stack lacks says more than one that the model has left out. */
    private long unlikeness(Place place) {
        long missing = stack.stream()
                .filter(function -> !place.stack().contains(function))
                .count();
        long extra = place.stack().size() - (stack.size() - missing);
        return 3 * missing + extra;
    }
}
