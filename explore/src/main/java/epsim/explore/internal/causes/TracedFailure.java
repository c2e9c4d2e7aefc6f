package epsim.explore.internal.causes;

import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.core.ScenarioStep;
import epsim.core.internal.Runner;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.explore.internal.identity.FailureMode;
import epsim.explore.internal.sweep.FailureModeCount;
import epsim.explore.internal.sweep.Tally;
import epsim.explore.internal.target.Target;
import epsim.explore.internal.workers.SimulationFault;
import epsim.explore.internal.workers.Workers;
import epsim.reports.internal.result.Headline;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;

/**
 * A traced run that shows one way to fail.
 *
 * @param count how many runs failed in this way
 */
public record TracedFailure(FailureMode failureMode, long count, OptionalLong seed, Trace trace) {
    private static final String NOT_TRACED = "its run was not made again for the details";

    /** One for each finding of a run. */
    public static List<TracedFailure> in(Trace trace, OptionalLong seed) {
        return FailureMode.in(trace.outcome(), List.of()).stream()
                .map(failureMode -> new TracedFailure(failureMode, 1, seed, trace))
                .toList();
    }

    /** One for each failure mode of a sweep, from its lowest seed. Running that again also shows that it replays. */
    public static List<TracedFailure> traceAll(Workers workers, Target target, Tally tally) {
        return traceAll(workers, target, tally, Runner::trace);
    }

    /** The same, where {@code tracer} makes the run of a seed. Those that the workers do not get to stay untraced. */
    public static List<TracedFailure> traceAll(
            Workers workers, Target target, Tally tally, BiFunction<Runner, Long, Trace> tracer) {
        List<FailureModeCount> modes = tally.failureModes();
        // A run can have many findings, and its trace can be huge.
        List<Long> seeds = modes.stream().map(FailureModeCount::seed).distinct().toList();
        List<Optional<Trace>> traces = workers.tryMap("tracing", target, seeds, seed -> "seed " + seed, tracer);
        return modes.stream()
                .map(seen -> traces.get(seeds.indexOf(seen.seed()))
                        .map(trace -> of(seen, trace))
                        .orElseGet(() -> untraced(seen)))
                .toList();
    }

    /** All that a sweep knows of a failure. */
    public static TracedFailure untraced(FailureModeCount seen) {
        Finding.Signature signature = seen.failureMode().signature();
        Finding finding = new Finding(
                signature.kind(),
                seen.failureMode().phrase().map(phrase -> phrase + "; ").orElse("") + NOT_TRACED,
                "a thread",
                signature.stack(),
                Optional.empty(),
                Optional.empty(),
                List.of(),
                signature.detail(),
                Optional.of(signature.step())
                        .filter(step -> !step.isEmpty())
                        .map(step -> new ScenarioStep(step, 1, "a step", 0)));
        return new TracedFailure(
                seen.failureMode(),
                seen.count(),
                OptionalLong.of(seen.seed()),
                Trace.ofFailureAlone(finding, Optional.empty()));
    }

    boolean isTraced() {
        return !finding().message().endsWith(NOT_TRACED);
    }

    /** {@code trace} is the run of its seed, made again. */
    private static TracedFailure of(FailureModeCount seen, Trace trace) {
        FailureMode failureMode = seen.failureMode();

        if (!failureMode.isIn(trace.outcome())) {
            throw new SimulationFault("seed " + seen.seed() + " gave " + Headline.of(failureMode.signature())
                    + " and did not give it again. The model must depend on nothing but its run: no static state, no"
                    + " clock, no identity hash.");
        }
        return new TracedFailure(failureMode, seen.count(), OptionalLong.of(seen.seed()), trace);
    }

    Finding.Signature signature() {
        return failureMode.signature();
    }

    public Finding finding() {
        return findingIn(trace);
    }

    /** The first broken invariant, unless the finding has nothing to do with it or is that very breach. */
    public Optional<BrokenInvariant> earlierDamage() {
        Finding finding = finding();
        return trace.outcome()
                .brokenInvariant()
                .filter(invariant -> failureMode.invariant().isPresent() && !isTheFailure(invariant, finding));
    }

    private boolean isTheFailure(BrokenInvariant invariant, Finding finding) {
        List<TraceAction> actions =
                trace.entries().stream().map(Trace.Entry::action).toList();
        return invariant.stack().equals(finding.stack())
                && actions.stream()
                        .anyMatch(action -> action instanceof TraceAction.Failed failed
                                && failed.finding().equals(finding)
                                && actions.contains(new TraceAction.Broke(invariant, failed.address())));
    }

    /** The same finding in another run that has it. */
    Finding findingIn(Trace run) {
        return run.outcome().findings().stream()
                .filter(finding -> finding.signature().equals(failureMode.signature()))
                .findFirst()
                .orElseThrow();
    }
}
