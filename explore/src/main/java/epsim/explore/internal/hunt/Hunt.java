package epsim.explore.internal.hunt;

import com.google.common.base.Stopwatch;
import epsim.core.ModelException;
import epsim.explore.internal.causes.TracedFailure;
import epsim.explore.internal.hunt.HuntResult.Failure;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.known.Tolerance;
import epsim.explore.internal.known.Tolerated;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.ExplainingCost;
import epsim.explore.internal.sweep.FaultInSweep;
import epsim.explore.internal.sweep.SeedLoop;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.sweep.Tally;
import epsim.explore.internal.target.Departures;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Explaining;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.ScenarioResult;
import java.time.Duration;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Searches, then shrinks and saves what it found. The result does not depend on the number of jobs.
 *
 * @param faults is told of each exception of the model. If it returns, the hunt keeps what it has found
 */
public record Hunt(
        HuntTarget target,
        Workers workers,
        FailureWriter writer,
        Tolerance tolerance,
        Consumer<RuntimeException> faults,
        Guidance guidance) {
    /** It is blind. */
    public Hunt(
            HuntTarget target,
            Workers workers,
            FailureWriter writer,
            Tolerance tolerance,
            Consumer<RuntimeException> faults) {
        this(target, workers, writer, tolerance, faults, Guidance.BLIND);
    }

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

    /** Unless the workers have a deadline, shrinking is limited by work alone, so that it is repeatable. */
    public HuntResult run(Budget budget) {
        return explain(count(budget));
    }

    /** Makes the runs, and makes them with all fixes on as well if known bugs are tolerated. */
    public SweepCounts count(Budget budget) {
        return FaultInSweep.salvage(
                () -> tolerated()
                        .map(tolerated -> tolerated.searchBoth(
                                budget,
                                workers.deadline(),
                                part -> withAllFixes().search(part, ExplainingCost.GATE),
                                part -> search(part, ExplainingCost.GATE)))
                        .orElseGet(() -> search(budget, ExplainingCost.HUNT)),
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
        Duration explaining = clock.elapsed();
        ScenarioResult result = new ScenarioResult(
                whole.subject()
                        .withDepartures(
                                Departures.ofHunt(target.applications().blank().provider())),
                sweep.search(),
                sweep.tally().counts(),
                found.causes(),
                List.of(),
                Optional.of(sweep.tally().reach(whole)),
                sweep.elapsed().plus(explaining),
                tolerated.map(what -> what.gateOf(sweep.tally())),
                new Explaining(explaining, List.of()));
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
                .map(fixed -> new Hunt(
                        fixed, workers, new FailureWriter(fixed, writer.archive()), Tolerance.NONE, faults, guidance))
                .orElse(this);
    }

    /** Shrinks and saves the failures, and groups them by cause. */
    List<List<Failure>> shrink(List<UnshrunkFailure> failures, long firstSeed) {
        return byCause(new HuntShrinking(this).shrinkAndSave(failures, firstSeed));
    }

    private Optional<Tolerated> tolerated() {
        return Tolerated.in(target.applications().blank(), tolerance);
    }

    private SweepCounts search(Budget budget, ExplainingCost cost) {
        Target whole = target.whole();
        String what = whole.subject().name() + ", applications";
        return new SeedLoop(workers, what, whole, guidance.seeds(target, budget, writer))
                .count(budget, List.of(), cost);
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
        List<UnshrunkFailure> failures = UnshrunkFailure.in(sweep.tally().failureModes(), mostWork(sweep));
        List<List<Failure>> saved = shrink(failures, sweep.budget().firstSeed());
        Stream<Cause> unsaved = failures.stream()
                .filter(failure -> !isAmong(saved, failure.place()))
                .map(this::bySeedAlone);
        return new HuntCauses(
                Stream.concat(saved.stream().map(Hunt::cause), unsaved).toList(), saved);
    }

    static boolean isAmong(List<List<Failure>> saved, Place place) {
        return saved.stream()
                .flatMap(List::stream)
                .anyMatch(failure -> failure.saved().minimal().place().equals(place));
    }

    /** Under a deadline, each failure is shrunk less, so that more of them are. Confirming one takes about as much again. */
    private long mostWork(SweepCounts sweep) {
        if (sweep.search().wasCutShort()) {
            return UnshrunkFailure.LEAST_WORK;
        }
        if (!workers.deadline().isSet()) {
            return Minimizer.FULL_WORK;
        }
        long places = Math.min(
                HuntShrinking.MOST_SHRUNK,
                UnshrunkFailure.in(sweep.tally().failureModes(), 0).size());
        double runsLeft = (double) sweep.runs()
                * (double) workers.deadline().left().toMillis()
                / (double) Math.max(1, sweep.elapsed().toMillis());
        return (long) (runsLeft / 2 / (double) Math.max(places, workers.jobs()));
    }

    private Cause bySeedAlone(UnshrunkFailure failure) {
        TracedFailure known = TracedFailure.untraced(failure.seen());
        return new Cause(List.of(counted(known)), new Remedy.NotTried(), false);
    }

    /** A finding that is not saved. Its command makes the run again, and shrinks and saves it. */
    CountedFinding counted(TracedFailure failure) {
        return new CountedFinding(
                failure.finding(),
                failure.earlierDamage(),
                failure.count(),
                failure.seed(),
                failure.trace(),
                Optional.empty(),
                commandFor(failure.seed().orElseThrow()));
    }

    String commandFor(long seed) {
        return writer.archive().huntCommand(target.applications().blank().recipe(), seed);
    }

    private Optional<String> firstInconclusive(Tally tally) {
        return tally.firstInconclusive().map(seed -> writer.keepRun("inconclusive", seed));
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
