package epsim.explore.internal.prove;

import epsim.core.internal.prove.Prover;
import epsim.core.internal.prove.Reduction;
import epsim.core.internal.trace.Schedule;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.Worker;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Search;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One exhaustive search on all workers. It stops at the first run that fails. */
record Attempt(
        Prover.Summary summary, Search.Ending ending, Optional<Schedule> failing, Set<String> closedForApplication) {

    /** Searches until only {@code kept} is left of the workers' time. */
    static Attempt of(Workers workers, Target target, OptionalInt maxPreemptions, Duration kept) {
        AtomicReference<@Nullable Schedule> failing = new AtomicReference<>();
        Set<String> closed = ConcurrentHashMap.newKeySet();
        Prover prover = new Prover(
                target.program(),
                target.options(),
                new Prover.Scope(Reduction.ORDERS_THEN_STATES, maxPreemptions),
                (outcome, schedule) -> {
                    closed.addAll(outcome.closedForApplication());
                    if (!outcome.findings().isEmpty()) {
                        failing.compareAndSet(null, schedule.get());
                    }
                    return outcome.findings().isEmpty();
                });
        BooleanSupplier timeIsUp = () -> workers.deadline().left().compareTo(kept) <= 0;
        Search.Ending ending = workers.run(target.subject().name(), Budget.LIMIT, timeIsUp, () -> {
            Prover.Explorer explorer = prover.newExplorer();
            return new Worker(
                    index -> explorer.exploreOne(),
                    index -> explorer.heartbeat(),
                    index -> "run " + (index + 1) + " of the exhaustive search");
        });
        return new Attempt(prover.summary(), ending, Optional.ofNullable(failing.get()), closed);
    }

    long executions() {
        return summary.complete() + summary.covered() + summary.tooLong();
    }

    boolean proves() {
        return summary.exhausted() && summary.tooLong() == 0;
    }

    boolean ranOutOfTime() {
        return !summary.exhausted() && failing.isEmpty() && ending != Search.Ending.INTERRUPTED;
    }

    /** For a search in which no run failed. */
    Optional<String> whyCutShort() {
        if (!summary.exhausted()) {
            return Optional.of(ranOutOfTime() ? "its time was up" : "it was interrupted");
        }
        return proves() ? Optional.empty() : Optional.of("some runs were too long to follow to their end");
    }
}
