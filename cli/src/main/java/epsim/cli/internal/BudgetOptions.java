package epsim.cli.internal;

import epsim.explore.internal.sweep.Budget;
import epsim.reports.internal.result.Search;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Which seeds are run, and for how long. */
final class BudgetOptions {
    @Option(
            names = "--seeds",
            paramLabel = "N",
            converter = Converters.Seeds.class,
            description = "How many seeds to run. Default: the scenario's own number, or no limit under --time.")
    private Optional<Long> seeds = Optional.empty();

    @Option(
            names = "--first-seed",
            paramLabel = "S",
            converter = Converters.FirstSeed.class,
            description = "The seed to start from. Default: 1.")
    private long firstSeed = Budget.DEFAULT_FIRST_SEED;

    @Option(
            names = "--time",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "The time for the whole command, explaining included, such as 30s or 10m.")
    private Optional<Duration> time = Optional.empty();

    Optional<Duration> time() {
        return time;
    }

    Budget budget(long defaultSeeds, Optional<Search.Shard> shard) {
        return new Budget(firstSeed, seeds.orElse(time.isPresent() ? Budget.LIMIT : defaultSeeds), time, shard);
    }
}
