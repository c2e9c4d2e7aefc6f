package epsim.reports.internal.story;

import epsim.core.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A piece of a sequence that comes {@code times} times in a row.
 *
 * @param start where the first round begins in the sequence
 * @param items the first round; a single item if {@code times} is 1
 */
public record Repeat<T>(int start, List<T> items, int times) {
    private static final int LONGEST_ROUND = 64;

    /** A function that calls itself once or twice is easier to read unfolded. */
    private static final int FEWEST_RECURSIONS = 3;

    /** Splits a stack into single frames and recursive cycles. */
    public static List<Repeat<Frame>> inStack(List<Frame> stack) {
        return in(stack, frame -> frame, FEWEST_RECURSIONS);
    }

    /** Splits a sequence, taking at each place the repeat that covers most. Items are alike if their keys are equal. */
    static <T> List<Repeat<T>> in(List<T> sequence, Function<? super T, ?> key, int fewestTimes) {
        Object[] keys = sequence.stream().map(key).toArray();
        List<Repeat<T>> repeats = new ArrayList<>();
        int start = 0;
        while (start < keys.length) {
            int bestRound = 1;
            int bestTimes = 1;
            for (int round = 1; round <= LONGEST_ROUND; round++) {
                int times = times(keys, start, round);
                if (times >= fewestTimes && round * times > bestRound * bestTimes) {
                    bestRound = round;
                    bestTimes = times;
                }
            }
            repeats.add(new Repeat<>(start, List.copyOf(sequence.subList(start, start + bestRound)), bestTimes));
            start += bestRound * bestTimes;
        }
        return repeats;
    }

    private static int times(Object[] keys, int start, int round) {
        int end = start + round;
        while (end < keys.length && keys[end].equals(keys[end - round])) {
            end++;
        }
        return (end - start) / round;
    }
}
