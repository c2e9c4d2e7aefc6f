package epsim.explore.internal.prove;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import epsim.core.Options;
import epsim.core.internal.prove.Prover;
import epsim.core.internal.trace.Replay;
import epsim.core.internal.trace.Schedule;
import epsim.explore.internal.causes.Explainer;
import epsim.explore.internal.causes.TracedFailure;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.SimulationFault;
import epsim.explore.internal.workers.Workers;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.scenarios.internal.language.Scenario;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Explores every ordering on all workers, and stops at the first run that fails. */
public record Proofs(Workers workers, Archive archive) {

    /** One in so many parts of a limited time is kept for smaller searches, in case the whole one does not finish. */
    private static final int PARTS = 5;

    public ScenarioResult prove(Target target, OptionalInt maxPreemptions) {
        Stopwatch clock = Stopwatch.createStarted();
        Duration kept = workers.deadline().left().dividedBy(PARTS);
        Attempt whole = Attempt.of(workers, target, maxPreemptions, kept);
        List<Attempt> attempts = new ArrayList<>(List.of(whole));
        Optional<Integer> finished = Optional.empty();
        for (int bound = 0; whole.ranOutOfTime() && bound < maxPreemptions.orElse(Integer.MAX_VALUE); bound++) {
            Attempt smaller = Attempt.of(workers, target, OptionalInt.of(bound), Duration.ZERO);
            attempts.add(smaller);
            if (!smaller.proves()) {
                break;
            }
            finished = Optional.of(bound);
        }
        Attempt last = attempts.get(attempts.size() - 1);
        List<TracedFailure> failures =
                last.failing().map(schedule -> failures(target, schedule)).orElse(List.of());
        List<String> scope = scope(target, maxPreemptions, whole.summary());
        Search.Proof proof = failures.isEmpty()
                ? new Search.Proof(
                        scope, whole.whyCutShort(), finished, whole.ranOutOfTime() ? waysToShrink(target) : List.of())
                : new Search.Proof(scope, Optional.empty());
        Counts counts = new Counts(
                attempts.stream().mapToLong(Attempt::executions).sum(),
                failures.isEmpty() ? 0 : 1,
                whole.summary().tooLong(),
                ImmutableSortedMap.of(),
                // What a search sees before its first failure depends on the number of jobs.
                failures.isEmpty() ? ImmutableSortedSet.copyOf(whole.closedForApplication()) : ImmutableSortedSet.of());
        return new Explainer(workers, archive).conclude(target, proof, counts, failures, clock.elapsed());
    }

    private List<TracedFailure> failures(Target target, Schedule schedule) {
        if (workers.call("the failing run", target, runner -> runner.replay(schedule))
                        instanceof Replay.Followed followed
                && !followed.trace().outcome().findings().isEmpty()) {
            return TracedFailure.in(followed.trace(), OptionalLong.empty());
        }
        throw new SimulationFault("a run of the exhaustive search failed, and did not fail again. The model must depend"
                + " on nothing but its run: no static state, no clock, no identity hash.");
    }

    private static List<String> scope(Target target, OptionalInt maxPreemptions, Prover.Summary summary) {
        List<String> scope = new ArrayList<>();
        scope.add(target.scenario().isPresent() ? "this scenario with its settings" : "this program");
        target.scenario().ifPresent(unused -> scope.add("this model"));
        scope.add("sequentially consistent memory");
        scope.add(
                switch (target.options().memory()) {
                    case ANY -> "both heap modes";
                    case ASAN -> "the asan heap";
                    case GLIBC -> "the glibc heap";
                });
        if (!maxPreemptions.equals(OptionalInt.of(0))) {
            scope.add(
                    summary.racingFields().isEmpty()
                            ? "switches at locks, with no data race"
                            : "switches at locks and at the racing accesses to "
                                    + String.join(", ", summary.racingFields()));
        }
        maxPreemptions.ifPresent(bound -> scope.add("at most " + Words.count(bound, "preemption")));
        return scope;
    }

    /** What multiplies the executions of this target, the cheapest to give up first. */
    private static List<String> waysToShrink(Target target) {
        List<String> ways = new ArrayList<>();
        if (target.options().memory() == Options.Memory.ANY) {
            ways.add("try one heap mode, with --memory asan");
        }
        target.scenario().map(ScenarioTarget::resolved).ifPresent(scenario -> {
            if (!scenario.faults().isEmpty()) {
                ways.add("leave out a fault");
            }
            int threads = scenario.threads().stream()
                    .mapToInt(Scenario.ThreadSpec::copies)
                    .sum();
            if (threads > 2) {
                ways.add("keep two of its " + threads + " threads");
            }
            ways.add("post fewer or shorter operations");
        });
        return ways;
    }
}
