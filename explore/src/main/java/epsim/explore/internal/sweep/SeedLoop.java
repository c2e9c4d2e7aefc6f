package epsim.explore.internal.sweep;

import com.google.common.base.Stopwatch;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.ModelException;
import epsim.core.Outcome;
import epsim.core.internal.Runner;
import epsim.explore.internal.coverage.EnteredFunctions;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.SimulationFault;
import epsim.explore.internal.workers.Worker;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Search;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Runs a series of seeds on all workers, under the watchdog. Sweeps, hunts and trials of fixes differ only in the series
 * and in what they do with each outcome.
 *
 * @param what names the work on the progress line
 */
public record SeedLoop(Workers workers, String what, Target target, SeedSeries seeds, Optional<Duration> time) {
    /** Is shown the runs of one thread. It returns false if no run after this batch is needed. */
    private interface Observer {
        boolean goesOnAfter(long batch, long seed, Outcome outcome);
    }

    /** A run that was looked for. {@code batch} is its place in the series. */
    public record Hit(long batch, long seed, Outcome outcome) {}

    /** Counts every outcome. {@code phrases} gives the parts of a run's messages that tell its failure modes apart. It throws {@link FaultInSweep} if the model throws. */
    public SweepCounts count(Budget budget, Function<Outcome, List<String>> phrases) {
        Stopwatch clock = Stopwatch.createStarted();
        EnteredFunctions.reset();
        Map<Runner, Tally> tallies = new LinkedHashMap<>();
        Optional<RuntimeException> fault = Optional.empty();
        Search.Ending ending = Search.Ending.FAULT;
        try {
            ending = run(runner -> {
                Tally tally = new Tally();
                tallies.put(runner, tally);
                return (batch, seed, outcome) -> {
                    tally.add(seed, outcome, phrases.apply(outcome));
                    return true;
                };
            });
        } catch (ModelException e) {
            fault = Optional.of(e);
        } catch (SimulationFault e) {
            // After the watchdog's fault, threads may still be counting.
            if (!(e.getCause() instanceof ModelException)) {
                throw e;
            }
            fault = Optional.of(e);
        }
        Tally total = new Tally();
        tallies.forEach((runner, tally) -> {
            tally.faultPoints.putAll(runner.faultPoints());
            total.add(tally);
        });
        total.functions = EnteredFunctions.names();
        SweepCounts counts =
                new SweepCounts(budget, total, seeds.seedAfter(budget, total.runs), ending, clock.elapsed());
        if (fault.isPresent()) {
            throw new FaultInSweep(fault.get(), counts);
        }
        return counts;
    }

    /** The earliest runs whose outcome is {@code wanted}, and at most {@code most} of them. All threads call the test. */
    public List<Hit> firstHits(Predicate<Outcome> wanted, int most) {
        SortedMap<Long, Hit> hits = new ConcurrentSkipListMap<>();
        run(unused -> (batch, seed, outcome) -> {
            if (wanted.test(outcome)) {
                hits.putIfAbsent(batch, new Hit(batch, seed, outcome));
            }
            return hits.size() < most;
        });
        return hits.values().stream().limit(most).toList();
    }

    /** Each thread gets an observer of its own. All its runners share one heartbeat and one record of fault points. */
    @CanIgnoreReturnValue
    private Search.Ending run(Function<Runner, Observer> newObserver) {
        return workers.run(what, seeds.batches(), time, () -> {
            Runner runner = target.newRunner();
            Observer observer = newObserver.apply(runner);
            return new Worker(
                    batch -> runBatch(batch, seeds.runnerFor(batch, runner), observer),
                    batch -> runner.heartbeat(),
                    batch -> seeds.describe(seeds.firstSeed(batch)));
        });
    }

    private boolean runBatch(long batch, Runner runner, Observer observer) {
        boolean goesOn = true;
        for (long seed = seeds.firstSeed(batch), end = seeds.endSeed(batch); seed < end; seed++) {
            goesOn &= observer.goesOnAfter(batch, seed, seeds.run(runner, seed));
        }
        return goesOn;
    }
}
