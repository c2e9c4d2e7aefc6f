package epsim.explore.internal.sweep;

import com.google.common.base.Stopwatch;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.core.ModelException;
import epsim.core.Outcome;
import epsim.core.internal.Runner;
import epsim.core.internal.fiber.RunCancelled;
import epsim.explore.internal.coverage.EnteredFunctions;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.SimulationFault;
import epsim.explore.internal.workers.Worker;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Search;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Runs a series of seeds on all workers, under the watchdog. Sweeps, hunts and trials of fixes differ only in the series
 * and in what they do with each outcome.
 *
 * @param what names the work on the progress line
 */
public record SeedLoop(Workers workers, String what, Target target, SeedSeries seeds) {
    /** Is shown the runs of one thread. It returns false if no run after this batch is needed. */
    private interface Observer {
        boolean goesOnAfter(long batch, long seed, Outcome outcome);
    }

    /** A run that was cancelled after so many steps. */
    private record Unfinished(long seed, int steps) {}

    /** A run that was looked for. {@code batch} is its place in the series. */
    public record Hit(long batch, long seed, Outcome outcome) {}

    /**
     * Counts every outcome. Under a time limit, it ends early enough for its failures to be explained.
     *
     * @param phrases the parts of a run's messages that tell its failure modes apart
     * @throws FaultInSweep if the model throws
     */
    public SweepCounts count(Budget budget, List<String> phrases, ExplainingCost cost) {
        Stopwatch clock = Stopwatch.createStarted();
        EnteredFunctions.reset();
        Map<Runner, Tally> tallies = new LinkedHashMap<>();
        Optional<RuntimeException> fault = Optional.empty();
        Search.Ending ending = Search.Ending.FAULT;
        Optional<SearchTime> time = budget.time().map(limit -> new SearchTime(workers, limit, cost));
        Queue<Unfinished> unfinished = new ConcurrentLinkedQueue<>();
        try {
            ending = run(() -> time.isPresent() && time.get().isUp(), unfinished::add, runner -> {
                Tally tally = new Tally();
                tallies.put(runner, tally);
                return (batch, seed, outcome) -> {
                    tally.add(seed, outcome, phrases);
                    time.ifPresent(limit -> limit.count(outcome));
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
        long nextSeed =
                unfinished.stream().mapToLong(Unfinished::seed).reduce(seeds.seedAfter(budget, total.runs), Math::min);
        // Leaving out a run that may never have ended would make the others look clean.
        if (ending == Search.Ending.TIME_UP
                && (total.runs == 0 || unfinished.stream().anyMatch(run -> run.steps() > total.mostSteps))) {
            ending = Search.Ending.TOO_LITTLE_TIME;
        }
        SweepCounts counts = new SweepCounts(budget, total, nextSeed, ending, clock.elapsed());
        if (fault.isPresent()) {
            throw new FaultInSweep(fault.get(), counts);
        }
        return counts;
    }

    /** The earliest runs whose outcome is {@code wanted}, and at most {@code most} of them. All threads call the test. */
    public List<Hit> firstHits(Predicate<Outcome> wanted, int most) {
        SortedMap<Long, Hit> hits = new ConcurrentSkipListMap<>();
        run(() -> false, unused -> {}, unused -> (batch, seed, outcome) -> {
            if (wanted.test(outcome)) {
                hits.putIfAbsent(batch, new Hit(batch, seed, outcome));
            }
            return hits.size() < most;
        });
        return hits.values().stream().limit(most).toList();
    }

    /** Each thread gets an observer of its own. All its runners share one heartbeat and one record of fault points. */
    @CanIgnoreReturnValue
    private Search.Ending run(
            BooleanSupplier timeIsUp, Consumer<Unfinished> unfinished, Function<Runner, Observer> newObserver) {
        return workers.run(what, seeds.batches(), timeIsUp, () -> {
            Runner runner = target.newRunner();
            Observer observer = newObserver.apply(runner);
            return new Worker(
                    batch -> runBatch(batch, runner, observer, unfinished),
                    batch -> seeds.waitsForOthers(batch) ? System.nanoTime() : runner.heartbeat(),
                    batch -> seeds.describe(seeds.seedInPlaceOf(batch, seeds.firstSeed(batch))));
        });
    }

    private boolean runBatch(long batch, Runner own, Observer observer, Consumer<Unfinished> unfinished) {
        boolean goesOn = true;
        long seed = seeds.firstSeed(batch);
        try {
            Runner runner = seeds.runnerFor(batch, own);
            for (long end = seeds.endSeed(batch); seed < end; seed++) {
                goesOn &= observer.goesOnAfter(batch, seeds.seedInPlaceOf(batch, seed), seeds.run(runner, batch, seed));
            }
        } catch (RunCancelled e) {
            unfinished.accept(new Unfinished(seed, e.steps()));
            throw e;
        } finally {
            seeds.ended(batch);
        }
        return goesOn;
    }
}
