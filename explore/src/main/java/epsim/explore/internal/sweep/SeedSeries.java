package epsim.explore.internal.sweep;

import epsim.core.Outcome;
import epsim.core.internal.Runner;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;

/**
 * The runs that a {@link SeedLoop} makes, in order. They come in numbered batches, each of which one thread takes as a
 * whole. By default a batch is one seed of the target's own program. Several threads call these methods.
 */
public interface SeedSeries {
    long batches();

    long firstSeed(long batch);

    /** The seed after the last one of the batch. */
    default long endSeed(long batch) {
        return firstSeed(batch) + 1;
    }

    /** The runner for a batch, made from the one that belongs to this thread. */
    default Runner runnerFor(long batch, Runner own) {
        return own;
    }

    /** The seed that a run goes by, if the series makes another run in place of this seed's own. */
    default long seedInPlaceOf(long batch, long seed) {
        return seed;
    }

    /** Whether a batch has been taken and cannot begin until earlier ones have ended. */
    default boolean waitsForOthers(long batch) {
        return false;
    }

    default Outcome run(Runner runner, long batch, long seed) {
        return runner.run(seed);
    }

    /** Follows each {@link #runnerFor}, however the batch ends. */
    default void ended(long batch) {}

    /** The lowest seed that is left after so many runs of the budget. */
    default long seedAfter(Budget budget, long runs) {
        return budget.seed(runs);
    }

    /** What an error calls the run of a seed. */
    String describe(long seed);

    /** So many single seeds. {@code seedAt} gives each, counting from 0. */
    static SeedSeries of(long count, LongUnaryOperator seedAt, LongFunction<String> describe) {
        record Single(long batches, LongUnaryOperator seedAt, LongFunction<String> names) implements SeedSeries {
            @Override
            public long firstSeed(long batch) {
                return seedAt.applyAsLong(batch);
            }

            @Override
            public String describe(long seed) {
                return names.apply(seed);
            }
        }
        return new Single(count, seedAt, describe);
    }
}
