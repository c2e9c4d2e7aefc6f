package epsim.explore.internal.causes;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import epsim.core.ModelException;
import epsim.explore.internal.known.Judge;
import epsim.explore.internal.known.Tolerance;
import epsim.explore.internal.known.Tolerated;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.ExplainingCost;
import epsim.explore.internal.sweep.FaultInSweep;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.sweep.Tally;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.Explaining;
import epsim.reports.internal.result.Reach;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Standing;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns what a search found into a result. That does not depend on the number of jobs. */
public record Explainer(Workers workers, Archive archive, Tolerance tolerance) {
    /** It tolerates only what a scenario itself allows. */
    public Explainer(Workers workers, Archive archive) {
        this(workers, archive, Tolerance.NONE);
    }

    /** Counts the outcomes of a sweep, and then explains them. */
    public ScenarioResult sweep(Target target, Budget budget) {
        return explain(target, FaultInSweep.salvage(() -> count(target, budget), fault -> {
            throw fault;
        }));
    }

    /** As {@link #explain}. If the model throws in a trial or in shrinking, {@code faults} is told, and the findings are listed as they came. */
    public ScenarioResult explainDespiteFaults(Target target, SweepCounts sweep, Consumer<RuntimeException> faults) {
        try {
            return explain(target, sweep);
        } catch (ModelException | FaultInSweep e) {
            faults.accept(e);
            List<Cause> causes =
                    FailureGroup.of(TracedFailure.traceAll(workers.withGrace(), target, sweep.tally())).stream()
                            .map(group -> new Cause(
                                    CountedFinding.bySignature(group.failures().stream()
                                            .map(failure -> new CountedFinding(
                                                    failure.finding(),
                                                    failure.earlierDamage(),
                                                    failure.count(),
                                                    failure.seed(),
                                                    failure.trace(),
                                                    Optional.empty(),
                                                    target.scenario()
                                                            .map(scenario -> archive.replayCommand(
                                                                    scenario.recipe(),
                                                                    failure.seed()
                                                                            .orElseThrow()))
                                                            .orElse("")))
                                            .toList()),
                                    group.remedy(),
                                    false))
                            .sorted(Cause.IN_REPORT_ORDER)
                            .toList();
            return new ScenarioResult(
                    target.subject(),
                    sweep.afterFault().search(),
                    sweep.tally().counts(),
                    causes,
                    List.of(),
                    Optional.of(sweep.tally().reach(target)),
                    sweep.elapsed());
        }
    }

    /** Counts the outcomes of a sweep, and of the same sweep with the fixes of the tolerated bugs on. */
    public SweepCounts count(Target target, Budget budget) {
        return Tolerated.in(target, tolerance)
                .map(tolerated -> tolerated.searchBoth(
                        budget,
                        workers.deadline(),
                        part -> Sweeps.count(workers, tolerated.withFixes().orElseThrow(), part, ExplainingCost.GATE),
                        part -> Sweeps.count(workers, target, part, ExplainingCost.GATE)))
                .orElseGet(() -> Sweeps.count(workers, target, budget));
    }

    /** Groups the failures by cause, names the fixes, judges the expectations, and shrinks and saves each finding. */
    public ScenarioResult explain(Target target, SweepCounts sweep) {
        Stopwatch clock = Stopwatch.createStarted();
        boolean whole = sweep.budget().shard().isEmpty() && !sweep.search().wasCutShort();
        return Tolerated.in(target, tolerance)
                .map(tolerated -> judge(tolerated, sweep, whole, clock))
                .orElseGet(() -> result(target, sweep, groups(target, sweep), List.of(), whole, clock));
    }

    /** As {@link #explain}, from groups that are known already, and with no expectation counted as missed. */
    public ScenarioResult describe(Target target, SweepCounts sweep, List<FailureGroup> groups) {
        return result(target, sweep, markAllowed(target, groups), List.of(), false, Stopwatch.createStarted());
    }

    private ScenarioResult judge(Tolerated tolerated, SweepCounts sweep, boolean whole, Stopwatch clock) {
        ScenarioTarget target = tolerated.target();
        ScenarioTarget fixed = tolerated.withFixes().orElse(target);
        Tally withFixes = sweep.tally().withFixes().orElseGet(Tally::new);
        Workers tracers = workers.withGrace();
        // A failure with the fixes on is new, so it comes first if there is no time for all.
        List<TracedFailure> failuresWithFixes = TracedFailure.traceAll(tracers, fixed, withFixes);
        KnownAndNew sorted = KnownAndNew.sort(
                tolerated,
                new Judge(workers, target, target.options(), tolerated.fixes()),
                TracedFailure.traceAll(tracers, target, sweep.tally()),
                failuresWithFixes,
                withFixes,
                failure -> new Judge.Suspect(
                        failure.failureMode(), target.resolved(), failure.seed().orElseThrow()));
        Map<Boolean, List<FailureGroup>> byNeed = sorted.groups().stream()
                .collect(Collectors.partitioningBy(group -> group.standing() == Standing.NEW && !tolerated.allBugs()));
        List<FailureGroup> groups = new ArrayList<>(remedies(target, sweep, requireNonNull(byNeed.get(true))));
        groups.addAll(requireNonNull(byNeed.get(false)));
        List<Cause> hidden = causesWithFixes(fixed, sorted);
        return result(target, sweep, groups, hidden, whole, clock).with(Optional.of(tolerated.gateOf(sweep.tally())));
    }

    private ScenarioResult result(
            Target target,
            SweepCounts sweep,
            List<FailureGroup> groups,
            List<Cause> onlyWithFixes,
            boolean canMiss,
            Stopwatch clock) {
        Counts counts = sweep.tally().counts();
        List<String> unmet = canMiss ? new Expectations(target, workers).unmet(groups, counts) : List.of();
        boolean hurried = workers.mustStop() || endedBeforeItsOwnSeeds(target, sweep);
        List<Cause> causes = Stream.concat(
                        causes(target, groups, sweep.budget().shard().isPresent()).stream(), onlyWithFixes.stream())
                .sorted(Cause.IN_REPORT_ORDER)
                .toList();
        Optional<Reach> reach = Optional.of(sweep.tally().reach(target));
        Duration explaining = clock.elapsed();
        return new ScenarioResult(
                        target.subject(),
                        sweep.search(),
                        counts,
                        causes,
                        hurried ? List.of() : unmet,
                        reach,
                        sweep.elapsed().plus(explaining))
                .with(new Explaining(explaining, hurried ? unmet : List.of()));
    }

    /** A scenario's expectations are written for its own number of seeds. */
    private static boolean endedBeforeItsOwnSeeds(Target target, SweepCounts sweep) {
        return sweep.ending() == Search.Ending.TIME_UP
                && sweep.runs() < target.scenario().map(ScenarioTarget::seeds).orElse(0L);
    }

    /** The result of runs that were not found by a sweep, such as a proof's. No fix is tried, and nothing is missed. */
    public ScenarioResult conclude(
            Target target, Search search, Counts counts, List<TracedFailure> failures, Duration elapsed) {
        List<Cause> causes = causes(target, FailureGroup.of(failures), false);
        return new ScenarioResult(target.subject(), search, counts, causes, List.of(), Optional.empty(), elapsed);
    }

    /** The causes that a sweep showed, each with its remedy. */
    public List<FailureGroup> groups(Target target, SweepCounts sweep) {
        return remedies(
                target, sweep, FailureGroup.of(TracedFailure.traceAll(workers.withGrace(), target, sweep.tally())));
    }

    private List<FailureGroup> remedies(Target target, SweepCounts sweep, List<FailureGroup> groups) {
        Search.Ending ending = sweep.ending();
        if (target.scenario().isEmpty() || ending == Search.Ending.INTERRUPTED || ending == Search.Ending.FAULT) {
            return groups;
        }
        // Its fix is what tells an expected cause from another, so one that was not tried may be either.
        return new Remedies(workers, target.scenario().get(), sweep)
                .of(groups).stream()
                        .map(group -> group.remedy() instanceof Remedy.NotTried
                                        && !target.expectedFailures().isEmpty()
                                ? group.with(Standing.UNDECIDED)
                                : group)
                        .toList();
    }

    /** Where fixes have been tried already, and no search looks behind the known bugs. */
    private List<FailureGroup> markAllowed(Target target, List<FailureGroup> groups) {
        return Tolerated.in(target, tolerance)
                .map(tolerated -> {
                    List<FailureGroup> allowed = KnownAndNew.allowed(tolerated, groups);
                    return groups.stream()
                            .map(group -> allowed.contains(group) || tolerated.includes(group.remedy())
                                    ? group.with(Standing.ALLOWED)
                                    : group)
                            .toList();
                })
                .orElse(groups);
    }

    private List<Cause> causes(Target target, List<FailureGroup> groups, boolean inShard) {
        Expectations expectations = new Expectations(target, workers);
        List<CauseBuilder.Judged> judged = groups.stream()
                .map(group -> heldAgainst(expectations, group, groups, inShard))
                .toList();
        return builder(target, expectations, groups).of(judged, false).stream()
                .sorted(Cause.IN_REPORT_ORDER)
                .toList();
    }

    private static CauseBuilder.Judged heldAgainst(
            Expectations expectations, FailureGroup group, List<FailureGroup> all, boolean inShard) {
        if (group.standing() == Standing.UNDECIDED) {
            return new CauseBuilder.Judged(group, false);
        }
        // That no fix removes either of two failures is too little for a gate to take them for one.
        boolean strict = group.standing() != Standing.NOT_JUDGED && !(group.remedy() instanceof Remedy.Fixed);
        try {
            return new CauseBuilder.Judged(
                    group, strict ? expectations.claims(group, all) : expectations.expects(group, all, inShard));
        } catch (CancellationException stopped) {
            return new CauseBuilder.Judged(group.with(Standing.UNDECIDED), false);
        }
    }

    private List<Cause> causesWithFixes(ScenarioTarget fixed, KnownAndNew sorted) {
        Expectations expectations = new Expectations(fixed, workers);
        List<FailureGroup> groups = sorted.onlyWithFixes();
        List<FailureGroup> rivals = Stream.concat(sorted.groups().stream(), groups.stream())
                .filter(group -> group.standing() != Standing.KNOWN_BUG)
                .toList();
        List<CauseBuilder.Judged> judged = groups.stream()
                .map(group -> new CauseBuilder.Judged(group, expectations.claims(group, rivals)))
                .toList();
        return builder(fixed, expectations, rivals).of(judged, true);
    }

    /** A known cause is not shrunk, and leaves its share of that work to the others. */
    private CauseBuilder builder(Target target, Expectations expectations, List<FailureGroup> all) {
        int shrunk =
                (int) all.stream().filter(other -> !other.standing().isKnown()).count();
        return new CauseBuilder(target, workers, archive, expectations, shrunk);
    }
}
