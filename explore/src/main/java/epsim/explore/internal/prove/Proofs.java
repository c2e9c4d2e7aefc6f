package epsim.explore.internal.prove;

import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import epsim.core.internal.prove.Prover;
import epsim.core.internal.prove.Reduction;
import epsim.core.internal.trace.Replay;
import epsim.core.internal.trace.Schedule;
import epsim.explore.internal.causes.Explainer;
import epsim.explore.internal.causes.TracedFailure;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.SimulationFault;
import epsim.explore.internal.workers.Worker;
import epsim.explore.internal.workers.Workers;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Explores every ordering on all workers, and stops at the first run that fails. */
public record Proofs(Workers workers, Archive archive) {

    public ScenarioResult prove(Target target, OptionalInt maxPreemptions) {
        Stopwatch clock = Stopwatch.createStarted();
        AtomicReference<@Nullable Schedule> failing = new AtomicReference<>();
        Set<String> closed = ConcurrentHashMap.newKeySet();
        Prover prover = new Prover(
                target.program(),
                target.options(),
                new Prover.Scope(Reduction.ORDERS_AND_STATES, maxPreemptions),
                (outcome, schedule) -> {
                    closed.addAll(outcome.closedForApplication());
                    if (!outcome.findings().isEmpty()) {
                        failing.compareAndSet(null, schedule.get());
                    }
                    return outcome.findings().isEmpty();
                });
        BooleanSupplier timeIsUp = () -> workers.deadline().left().isZero();
        Search.Ending ending = workers.run(target.subject().name(), Budget.LIMIT, timeIsUp, () -> {
            Prover.Explorer explorer = prover.newExplorer();
            return new Worker(
                    index -> explorer.exploreOne(),
                    index -> explorer.heartbeat(),
                    index -> "run " + (index + 1) + " of the exhaustive search");
        });
        Prover.Summary summary = prover.summary();
        Schedule counterexample = failing.get();
        List<TracedFailure> failures = counterexample == null ? List.of() : failures(target, counterexample);
        Search.Proof proof = new Search.Proof(
                scope(target, maxPreemptions, summary),
                failures.isEmpty() ? whyCutShort(summary, ending) : Optional.empty());
        Counts counts = new Counts(
                summary.complete() + summary.covered() + summary.tooLong(),
                failures.isEmpty() ? 0 : 1,
                summary.tooLong(),
                ImmutableSortedMap.of(),
                // What a search sees before its first failure depends on the number of jobs.
                failures.isEmpty() ? ImmutableSortedSet.copyOf(closed) : ImmutableSortedSet.of());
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
        scope.add(
                summary.racingFields().isEmpty()
                        ? "switches at locks, with no data race"
                        : "switches at locks and at the racing accesses to "
                                + String.join(", ", summary.racingFields()));
        maxPreemptions.ifPresent(bound -> scope.add("at most " + Words.count(bound, "preemption")));
        return scope;
    }

    private static Optional<String> whyCutShort(Prover.Summary summary, Search.Ending ending) {
        if (!summary.exhausted()) {
            return Optional.of(ending == Search.Ending.INTERRUPTED ? "it was interrupted" : "its time was up");
        }
        return summary.tooLong() == 0
                ? Optional.empty()
                : Optional.of("some runs were too long to follow to their end");
    }
}
