package epsim.explore.internal.hunt;

import com.google.common.base.Stopwatch;
import epsim.core.ModelException;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.hunt.HuntResult.Failure;
import epsim.explore.internal.known.Tolerance;
import epsim.explore.internal.known.Tolerated;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.FaultInSweep;
import epsim.explore.internal.sweep.SeedLoop;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.sweep.Tally;
import epsim.explore.internal.target.Departures;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.SimulationFault;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.ScenarioResult;
import epsim.scenarios.internal.language.Scenario;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Searches, then shrinks and saves what it found. The result does not depend on the number of jobs.
 *
 * @param faults is told of each exception of the model. If it returns, the hunt keeps what it has found
 */
public record Hunt(
        HuntTarget target,
        Workers workers,
        FailureWriter writer,
        Tolerance tolerance,
        Consumer<RuntimeException> faults) {
    /** An exception of the model ends it. */
    public Hunt(HuntTarget target, Workers workers, FailureWriter writer, Tolerance tolerance) {
        this(target, workers, writer, tolerance, fault -> {
            throw fault;
        });
    }

    /** It tolerates nothing. */
    public Hunt(HuntTarget target, Workers workers, FailureWriter writer) {
        this(target, workers, writer, Tolerance.NONE);
    }

    /** The budget limits the search. The shrinking after it is limited by work, so that it is repeatable. */
    public HuntResult run(Budget budget) {
        return explain(count(budget));
    }

    /** Makes the runs, and makes them with all fixes on as well if known bugs are tolerated. */
    public SweepCounts count(Budget budget) {
        return FaultInSweep.salvage(
                () -> tolerated()
                        .map(tolerated -> tolerated.searchBoth(
                                budget, half -> withAllFixes().search(half), this::search))
                        .orElseGet(() -> search(budget)),
                faults);
    }

    /** Whether the seeds that failed in these runs fail in the same way with this build of epsim and of the model. */
    public boolean repeats(Tally tally) {
        return !workers.map(
                                "checking",
                                target.whole(),
                                tally.failureModes(),
                                seen -> "seed " + seen.seed(),
                                (own, seen) -> seen.failureMode()
                                        .isIn(own.with(
                                                        target.applications()
                                                                .program(target.applicationOf(seen.seed())
                                                                        .application()),
                                                        target.options())
                                                .run(HuntTarget.runSeedOf(seen.seed()))))
                        .contains(false)
                && tally.withFixes().map(fixed -> withAllFixes().repeats(fixed)).orElse(true);
    }

    public HuntResult explain(SweepCounts sweep) {
        Stopwatch clock = Stopwatch.createStarted();
        Target whole = target.whole();
        Optional<Tolerated> tolerated = tolerated();
        HuntCauses found = tolerated.map(what -> judged(what, sweep)).orElseGet(() -> causes(sweep));
        ScenarioResult result = new ScenarioResult(
                whole.subject()
                        .withDepartures(
                                Departures.ofHunt(target.applications().blank().provider())),
                sweep.search(),
                sweep.tally().counts(),
                found.causes(),
                List.of(),
                Optional.of(sweep.tally().reach(whole)),
                sweep.elapsed().plus(clock.elapsed()),
                tolerated.map(what -> what.gateOf(sweep.tally())));
        return new HuntResult(
                result,
                new HuntSeeds(target, sweep.budget(), writer).applicationsIn(sweep.runs()),
                found.shrunk(),
                firstInconclusive(sweep.tally())
                        .or(() -> sweep.tally()
                                .withFixes()
                                .flatMap(fixed -> withAllFixes().firstInconclusive(fixed))));
    }

    /** This very hunt, if it lacks no fix. */
    Hunt withAllFixes() {
        return target.withAllFixes()
                .map(fixed ->
                        new Hunt(fixed, workers, new FailureWriter(fixed, writer.archive()), Tolerance.NONE, faults))
                .orElse(this);
    }

    /** Shrinks and saves the failures, and groups them by cause. */
    List<List<Failure>> shrink(List<UnshrunkFailure> failures, long firstSeed) {
        return byCause(minimize(failures, firstSeed));
    }

    private Optional<Tolerated> tolerated() {
        return Tolerated.in(target.applications().blank(), tolerance);
    }

    private SweepCounts search(Budget budget) {
        Target whole = target.whole();
        String what = whole.subject().name() + ", applications";
        return new SeedLoop(workers, what, whole, new HuntSeeds(target, budget, writer), budget.time())
                .count(budget, unused -> List.of());
    }

    private HuntCauses judged(Tolerated tolerated, SweepCounts sweep) {
        try {
            return new HuntGate(this, tolerated, sweep).causes();
        } catch (ModelException | FaultInSweep e) {
            faults.accept(e);
            return causes(sweep.afterFault());
        }
    }

    private HuntCauses causes(SweepCounts sweep) {
        List<List<Failure>> shrunk = shrink(
                UnshrunkFailure.in(sweep.tally().failureModes(), sweep.search().wasCutShort()),
                sweep.budget().firstSeed());
        return new HuntCauses(shrunk.stream().map(Hunt::cause).toList(), shrunk);
    }

    private Optional<String> firstInconclusive(Tally tally) {
        return tally.firstInconclusive().map(seed -> writer.keepRun("inconclusive", seed));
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
        Workers.Task<Minimizer, Boolean> shrink = new Workers.Task<>(Minimizer::tryToShrink, Minimizer::heartbeat);
        workers.map("shrinking", minimizers, each -> "shrinking " + each.place(), () -> shrink);
        List<Failure> saved = new ArrayList<>();
        for (int index = 0; index < failures.size(); index++) {
            UnshrunkFailure failure = failures.get(index);
            FailureFiles files = writer.keep(minimalOrAsFound(minimizers.get(index), failure.seed()));
            saved.add(new Failure(files, failure.count(), failure.seed(), failure.seed() - firstSeed + 1));
        }
        return saved;
    }

    private MinimalFailure minimalOrAsFound(Minimizer minimizer, long seed) {
        try {
            return minimizer.minimal();
        } catch (ModelException | FaultInSweep e) {
            faults.accept(new SimulationFault(
                    e.getMessage() + ", while shrinking the failure of the hunt's seed " + seed, e));
            long runSeed = HuntTarget.runSeedOf(seed);
            Scenario application = target.applicationOf(seed).application().toBuilder()
                    .seeds(OptionalLong.of(runSeed))
                    .build();
            Trace trace = workers.call(
                    "seed " + seed, target.asScenario("unshrunk", "", application), runner -> runner.trace(runSeed));
            return new MinimalFailure(minimizer.place(), application, trace, new Remedy.NotTried());
        }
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

    static Cause cause(List<Failure> same) {
        return new Cause(
                same.stream().map(Failure::counted).toList(),
                same.get(0).saved().minimal().remedy(),
                false);
    }
}
