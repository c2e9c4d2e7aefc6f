package epsim.explore.internal.sweep;

import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Sets;
import epsim.core.Frame;
import epsim.core.Outcome;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.target.Target;
import epsim.models.internal.catalogue.ModelledFunctions;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.Reach;
import epsim.scenarios.internal.language.Steps;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** What runs showed, in memory that does not grow with their number. The order of runs and of merges does not matter. */
public final class Tally {
    long runs;
    long failed;
    long inconclusive;
    long steps;
    /** Of the longest run that this process made. */
    int mostSteps;

    long firstInconclusive = Long.MAX_VALUE;
    final SortedMap<String, Long> exits = new TreeMap<>();
    final Set<String> closedForApplication = new TreeSet<>();
    private final Map<FailureMode, FailureModeCount> failureModes = new HashMap<>();
    final DistinctCounter schedules = new DistinctCounter();

    /** Whether each fault point that was passed has ever failed. */
    final SortedMap<String, Boolean> faultPoints = new TreeMap<>();

    /** The upstream functions that were entered, if that was measured. */
    Optional<Set<String>> functions = Optional.of(Set.of());

    /** The runs of the same search with the fixes of the tolerated bugs on. */
    private Optional<Tally> withFixes = Optional.empty();

    public Optional<Tally> withFixes() {
        return withFixes;
    }

    public void addWithFixes(Tally other) {
        Tally sum = withFixes.orElseGet(Tally::new);
        sum.add(other);
        withFixes = Optional.of(sum);
    }

    public void add(long seed, Outcome outcome, List<String> phrases) {
        runs++;
        steps += outcome.steps();
        mostSteps = Math.max(mostSteps, outcome.steps());
        closedForApplication.addAll(outcome.closedForApplication());
        schedules.add(outcome.scheduleHash());
        if (!outcome.findings().isEmpty()) {
            failed++;
            FailureMode.in(outcome, phrases).forEach(failureMode -> add(new FailureModeCount(failureMode, 1, seed)));
        } else if (outcome.hitStepLimit()) {
            inconclusive++;
            firstInconclusive = Math.min(firstInconclusive, seed);
        } else if (outcome.exitReason().isPresent()) {
            exits.merge(outcome.exitReason().get(), 1L, Long::sum);
        }
    }

    void add(FailureModeCount seen) {
        failureModes.merge(seen.failureMode(), seen, FailureModeCount::plus);
    }

    public void add(Tally other) {
        runs += other.runs;
        failed += other.failed;
        inconclusive += other.inconclusive;
        firstInconclusive = Math.min(firstInconclusive, other.firstInconclusive);
        steps += other.steps;
        mostSteps = Math.max(mostSteps, other.mostSteps);
        closedForApplication.addAll(other.closedForApplication);
        other.exits.forEach((reason, count) -> exits.merge(reason, count, Long::sum));
        other.failureModes.values().forEach(this::add);
        other.withFixes.ifPresent(this::addWithFixes);
        other.schedules.hashes().forEach(schedules::addHash);
        other.faultPoints.forEach((point, struck) -> faultPoints.merge(point, struck, Boolean::logicalOr));
        functions = functions.flatMap(
                own -> other.functions.map(theirs -> Sets.union(own, theirs).immutableCopy()));
    }

    public Counts counts() {
        return new Counts(
                runs,
                failed,
                inconclusive,
                ImmutableSortedMap.copyOfSorted(exits),
                ImmutableSortedSet.copyOf(closedForApplication));
    }

    /** The lowest seed whose run hit the step limit. The shards of epsim 0.1.0 do not say it. */
    public Optional<Long> firstInconclusive() {
        return Optional.of(firstInconclusive).filter(seed -> seed != Long.MAX_VALUE);
    }

    public long steps() {
        return steps;
    }

    /** Lowest seed first. */
    public List<FailureModeCount> failureModes() {
        return failureModes.values().stream()
                .sorted(Comparator.comparingLong(FailureModeCount::seed)
                        .thenComparing(seen -> seen.failureMode().toString()))
                .toList();
    }

    /** Forgets the other failure modes. Their runs still count as failed. */
    public void keepOnly(Predicate<FailureMode> wanted) {
        failureModes.keySet().removeIf(wanted.negate());
    }

    public Reach reach(Target target) {
        return reach(
                target,
                functions.flatMap(entered -> target.scenario().map(scenario -> functionReach(scenario, entered))));
    }

    public Reach reach(Target target, Optional<Reach.Functions> functionReach) {
        List<String> neverReached = target.scenario().stream()
                .flatMap(scenario -> Steps.faultPoints(scenario.resolved().faults()))
                .filter(name -> faultPoints.keySet().stream().noneMatch(point -> point.startsWith(name + " at ")))
                .toList();
        List<String> neverFailed = faultPoints.entrySet().stream()
                .filter(point -> !point.getValue())
                .map(Map.Entry::getKey)
                .toList();
        return new Reach(
                Math.min(schedules.count(), runs), schedules.isExact(), neverReached, neverFailed, functionReach);
    }

    private static Reach.Functions functionReach(ScenarioTarget target, Set<String> entered) {
        List<String> modelled = ModelledFunctions.of(target.provider().getClass()).stream()
                .map(Frame::function)
                .distinct()
                .sorted()
                .toList();
        return new Reach.Functions(
                modelled.size(),
                modelled.stream().filter(name -> !entered.contains(name)).toList());
    }
}
