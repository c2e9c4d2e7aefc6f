package epsim.explore.internal.hunt;

import com.google.common.base.Stopwatch;
import epsim.core.Outcome;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SeedLoop;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.ScenarioResult;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Searches, then shrinks and saves what it found. The result does not depend on the number of jobs. */
public record Hunt(HuntTarget target, Workers workers, FailureWriter writer) {
    private record Found(UnshrunkFailure unshrunk, FailureFiles saved) {}

    /** The budget limits the search. The shrinking after it is limited by work, so that it is repeatable. */
    public HuntResult run(Budget budget) {
        Stopwatch clock = Stopwatch.createStarted();
        Target whole = target.whole();
        HuntSeeds seeds = new HuntSeeds(target, budget, writer);
        SweepCounts sweep = new SeedLoop(
                        workers, whole.subject().name() + ", applications", whole, seeds, budget.time())
                .count(budget, Hunt::brokenRules);
        List<List<Found>> byCause = byCause(minimize(UnshrunkFailure.in(sweep)));
        ScenarioResult result = new ScenarioResult(
                whole.subject(),
                sweep.search(),
                sweep.tally().counts(),
                byCause.stream().map(Hunt::cause).toList(),
                List.of(),
                Optional.of(sweep.tally().reach(whole)),
                clock.elapsed());
        Function<Found, HuntResult.Failure> timed =
                found -> new HuntResult.Failure(found.saved(), found.unshrunk().seed() - budget.firstSeed() + 1);
        return new HuntResult(
                result,
                seeds.applicationsIn(sweep.runs()),
                byCause.stream().map(same -> same.stream().map(timed).toList()).toList(),
                seeds.firstInconclusive().map(seed -> writer.keepRun("inconclusive", seed)));
    }

    private static List<String> brokenRules(Outcome outcome) {
        return outcome.findings().stream()
                .flatMap(finding -> Place.ruleOf(finding).stream())
                .toList();
    }

    /** The user cannot interrupt this, since what was found must be saved. */
    private List<Found> minimize(List<UnshrunkFailure> failures) {
        List<Minimizer> minimizers = failures.stream()
                .map(failure -> new Minimizer(
                        target,
                        failure.place(),
                        target.applicationOf(failure.seed()),
                        HuntTarget.runSeedOf(failure.seed()),
                        failure.work()))
                .toList();
        workers.map(
                "shrinking",
                minimizers,
                each -> "shrinking " + each.place(),
                Minimizer::heartbeat,
                Minimizer::witnesses);
        return IntStream.range(0, failures.size())
                .mapToObj(index -> new Found(
                        failures.get(index), writer.keep(minimizers.get(index).conclude(workers.uninterruptible()))))
                .toList();
    }

    /** The most frequent cause first. */
    private static List<List<Found>> byCause(List<Found> all) {
        return all.stream()
                .collect(Collectors.groupingBy(
                        found -> found.saved().minimal().cause(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingLong(same -> -cause(same).count()))
                .toList();
    }

    private static Cause cause(List<Found> same) {
        return new Cause(
                same.stream()
                        .map(found -> found.saved().counted(found.unshrunk()))
                        .toList(),
                same.get(0).saved().minimal().remedy(),
                false);
    }
}
