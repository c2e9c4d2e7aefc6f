package epsim.explore.internal.causes;

import com.google.common.base.Stopwatch;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.sweep.Sweeps;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.Reach;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Turns what a search found into a result. That does not depend on the number of jobs. */
public record Explainer(Workers workers, Archive archive) {
    /** Counts the outcomes of a sweep, and then explains them. */
    public ScenarioResult sweep(Target target, Budget budget) {
        return explain(target, Sweeps.count(workers, target, budget));
    }

    /** Groups the failures by cause, names the fixes, judges the expectations, and shrinks and saves each finding. */
    public ScenarioResult explain(Target target, SweepCounts sweep) {
        Stopwatch clock = Stopwatch.createStarted();
        boolean whole = sweep.budget().shard().isEmpty() && !sweep.search().wasCutShort();
        return result(target, sweep, groups(target, sweep), whole, clock);
    }

    /** As {@link #explain}, from groups that are known already, and with no expectation counted as missed. */
    public ScenarioResult describe(Target target, SweepCounts sweep, List<FailureGroup> groups) {
        return result(target, sweep, groups, false, Stopwatch.createStarted());
    }

    private ScenarioResult result(
            Target target, SweepCounts sweep, List<FailureGroup> groups, boolean canMiss, Stopwatch clock) {
        Counts counts = sweep.tally().counts();
        List<String> unmet = canMiss ? new Expectations(target, workers).unmet(groups, counts) : List.of();
        List<Cause> causes = causes(target, groups, sweep.budget().shard().isPresent());
        Optional<Reach> reach = Optional.of(sweep.tally().reach(target));
        Duration elapsed = sweep.elapsed().plus(clock.elapsed());
        return new ScenarioResult(target.subject(), sweep.search(), counts, causes, unmet, reach, elapsed);
    }

    /** The result of runs that were not found by a sweep, such as a proof's. No fix is tried, and nothing is missed. */
    public ScenarioResult conclude(
            Target target, Search search, Counts counts, List<TracedFailure> failures, Duration elapsed) {
        List<Cause> causes = causes(target, FailureGroup.of(failures), false);
        return new ScenarioResult(target.subject(), search, counts, causes, List.of(), Optional.empty(), elapsed);
    }

    /** The causes that a sweep showed, each with its remedy. */
    public List<FailureGroup> groups(Target target, SweepCounts sweep) {
        List<FailureGroup> groups = FailureGroup.of(TracedFailure.traceAll(workers, target, sweep.tally()));
        return target.scenario()
                .filter(unused -> !sweep.search().wasCutShort())
                .map(scenario -> new Remedies(workers, scenario, sweep).of(groups))
                .orElse(groups);
    }

    private List<Cause> causes(Target target, List<FailureGroup> groups, boolean inShard) {
        Expectations expectations = new Expectations(target, workers);
        CauseBuilder causes = new CauseBuilder(target, workers, archive, expectations, groups.size());
        return groups.stream()
                .map(group -> causes.of(group, expectations.expects(group, groups, inShard)))
                .sorted(Cause.IN_REPORT_ORDER)
                .toList();
    }
}
