package epsim.explore.internal.sweep;

import static com.google.common.base.Preconditions.checkArgument;

import epsim.reports.internal.result.Search;
import java.time.Duration;
import java.util.Optional;

/**
 * Which seeds a sweep runs, and for how long at most. A shard takes every n-th seed, so shards stay even under a limit
 * on time.
 */
public record Budget(long firstSeed, long seeds, Optional<Duration> time, Optional<Search.Shard> shard) {
    public static final long DEFAULT_FIRST_SEED = 1;

    /** The highest first seed, and the most seeds. Their sum is still far from overflow. */
    public static final long LIMIT = 400_000_000_000_000_000L;

    public Budget {
        checkArgument(firstSeed >= 0 && firstSeed <= LIMIT, "the first seed is out of range");
        checkArgument(seeds > 0 && seeds <= LIMIT, "the number of seeds is out of range");
    }

    public static Budget of(long seeds) {
        return from(DEFAULT_FIRST_SEED, seeds);
    }

    /** With no limit on time, and not divided into shards. */
    public static Budget from(long firstSeed, long seeds) {
        return new Budget(firstSeed, seeds, Optional.empty(), Optional.empty());
    }

    public Budget withTime(Optional<Duration> other) {
        return new Budget(firstSeed, seeds, other, shard);
    }

    /** How many of the seeds are this shard's. */
    public long runs() {
        return shareOf(seeds);
    }

    /** How many of so many items, dealt out in turn, are this shard's. */
    public long shareOf(long items) {
        return (items - offset() + stride() - 1) / stride();
    }

    /** The place among all items of one of this shard's. Both count from 0. */
    public long placeOf(long index) {
        return offset() + index * stride();
    }

    /** The seed of a run, counting from 0. */
    public long seed(long index) {
        return firstSeed + placeOf(index);
    }

    private int offset() {
        return shard.map(part -> part.index() - 1).orElse(0);
    }

    private int stride() {
        return shard.map(Search.Shard::count).orElse(1);
    }
}
