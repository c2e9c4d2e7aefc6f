package epsim.explore.internal.hunt;

import com.google.common.base.Stopwatch;
import epsim.explore.internal.hunt.HuntResult.Failure;
import epsim.explore.internal.shrink.Witness;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SeedLoop;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.target.Departures;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.ScenarioResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Searches, then shrinks and saves what it found. The result does not depend on the number of jobs. */
public record Hunt(HuntTarget target, Workers workers, FailureWriter writer) {
    /** The budget limits the search. The shrinking after it is limited by work, so that it is repeatable. */
    public HuntResult run(Budget budget) {
        Stopwatch clock = Stopwatch.createStarted();
        Target whole = target.whole();
        HuntSeeds seeds = new HuntSeeds(target, budget, writer);
        String what = whole.subject().name() + ", applications";
        SweepCounts sweep = new SeedLoop(workers, what, whole, seeds, budget.time()).count(budget, unused -> List.of());
        List<List<Failure>> byCause = byCause(minimize(UnshrunkFailure.in(sweep), budget.firstSeed()));
        ScenarioResult result = new ScenarioResult(
                whole.subject()
                        .withDepartures(
                                Departures.ofHunt(target.applications().blank().provider())),
                sweep.search(),
                sweep.tally().counts(),
                byCause.stream().map(Hunt::cause).toList(),
                List.of(),
                Optional.of(sweep.tally().reach(whole)),
                clock.elapsed());
        return new HuntResult(
                result,
                seeds.applicationsIn(sweep.runs()),
                byCause,
                sweep.tally().firstInconclusive().map(seed -> writer.keepRun("inconclusive", seed)));
    }

    /** The user cannot interrupt this, since what was found must be saved. */
    private List<Failure> minimize(List<UnshrunkFailure> failures, long firstSeed) {
        List<Minimizer> minimizers = failures.stream()
                .map(failure -> new Minimizer(
                        target,
                        workers.uninterruptible(),
                        failure.place(),
                        target.applicationOf(failure.seed()),
                        HuntTarget.runSeedOf(failure.seed()),
                        failure.work()))
                .toList();
        Workers.Task<Minimizer, List<Witness>> shrink = new Workers.Task<>(Minimizer::witnesses, Minimizer::heartbeat);
        workers.map("shrinking", minimizers, each -> "shrinking " + each.place(), () -> shrink);
        List<Failure> saved = new ArrayList<>();
        for (int index = 0; index < failures.size(); index++) {
            UnshrunkFailure failure = failures.get(index);
            FailureFiles files = writer.keep(minimizers.get(index).minimal());
            saved.add(new Failure(files, failure.count(), failure.seed(), failure.seed() - firstSeed + 1));
        }
        return saved;
    }

    /** The most frequent cause first. */
    private static List<List<Failure>> byCause(List<Failure> all) {
        return all.stream()
                .collect(Collectors.groupingBy(
                        found -> found.saved().minimal().cause(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingLong(same -> -cause(same).count()))
                .toList();
    }

    private static Cause cause(List<Failure> same) {
        return new Cause(
                same.stream().map(Failure::counted).toList(),
                same.get(0).saved().minimal().remedy(),
                false);
    }
}
