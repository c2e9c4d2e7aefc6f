package epsim.scenarios.internal.sweep;

import epsim.core.Finding;
import epsim.core.internal.trace.Trace;
import java.util.List;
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

    public Finding finding() {
        return findingIn(trace);
    }

    /** The same finding in another run that has it. */
    Finding findingIn(Trace run) {
        return run.outcome().findings().stream()
                .filter(finding -> finding.signature().equals(sighting.signature()))
                .findFirst()
                .orElseThrow();
    }
}
