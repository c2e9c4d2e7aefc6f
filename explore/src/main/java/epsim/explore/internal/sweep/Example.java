package epsim.explore.internal.sweep;

import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.core.internal.Runner;
import epsim.core.internal.trace.Trace;
import epsim.core.internal.trace.TraceAction;
import epsim.explore.internal.target.Target;
import epsim.reports.internal.result.Headline;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A traced run that shows one way to fail.
 *
 * @param count how many runs failed in this way
 */
public record Example(Sighting sighting, long count, OptionalLong seed, Trace trace) {
    /** One for each finding of a run. */
    public static List<Example> in(Trace trace, OptionalLong seed) {
        return Sighting.in(trace.outcome(), List.of()).stream()
                .map(sighting -> new Example(sighting, 1, seed, trace))
                .toList();
    }

    /** One for each sighting of a sweep, from its lowest seed. Running that again also shows that it replays. */
    static List<Example> traceAll(Workers workers, Target target, Tally tally) {
        return workers.map(
                "tracing",
                target,
                tally.sightingsInOrder(),
                seen -> "seed " + seen.getValue().seed(),
                (runner, seen) -> traceAgain(runner, seen.getKey(), seen.getValue()));
    }

    private static Example traceAgain(Runner runner, Sighting sighting, Tally.Seen seen) {
        Trace trace = runner.trace(seen.seed());
        if (!sighting.isIn(trace.outcome())) {
            throw new SimulationFault("seed " + seen.seed() + " gave " + Headline.of(sighting.signature())
                    + " and did not give it again. The model must depend on nothing but its run: no static state, no"
                    + " clock, no identity hash.");
        }
        return new Example(sighting, seen.count(), OptionalLong.of(seen.seed()), trace);
    }

    public Finding finding() {
        return findingIn(trace);
    }

    /** The first broken invariant, unless the finding has nothing to do with it or is that very breach. */
    Optional<BrokenInvariant> earlierDamage() {
        Finding finding = finding();
        return trace.outcome()
                .brokenInvariant()
                .filter(invariant -> sighting.invariant().isPresent() && !isTheFailure(invariant, finding));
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
                .filter(finding -> finding.signature().equals(sighting.signature()))
                .findFirst()
                .orElseThrow();
    }
}
