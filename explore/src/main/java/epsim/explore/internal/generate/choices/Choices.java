package epsim.explore.internal.generate.choices;

import java.util.List;

/** The one source of a generator's decisions. Zero is always the simplest answer, and shrinking moves towards it. */
@FunctionalInterface
public interface Choices {
    /** A number from 0 to {@code bound - 1}. */
    int below(int bound);

    /** A number from {@code min} to {@code max}, both included. */
    default int between(int min, int max) {
        return min + below(max - min + 1);
    }

    /** True in so many cases of a hundred; false is the simpler answer. */
    default boolean chance(int percent) {
        return below(100) >= 100 - percent;
    }

    /** One of {@code options}, which stand simplest first. List an option twice to make it twice as likely. */
    default <T> T pick(List<T> options) {
        return options.get(below(options.size()));
    }
}
