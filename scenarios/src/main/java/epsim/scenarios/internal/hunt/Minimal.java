package epsim.scenarios.internal.hunt;

import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.core.internal.trace.Trace;
import epsim.reports.internal.result.Remedy;
import epsim.scenarios.internal.language.Scenario;

/**
 * A failure after shrinking.
 *
 * @param scenario fails at the place within its own {@code seeds}
 * @param trace the simplest run of it that was found to fail there
 */
public record Minimal(Lead lead, Scenario scenario, Trace trace, Remedy remedy) {
    public Finding finding() {
        return lead.place().findIn(trace.outcome()).orElseThrow();
    }

    /** Failures that one fix removes have one cause. Without a fix, the first damage tells, and else the place. */
    Object cause() {
        if (remedy instanceof Remedy.Fixed fixed) {
            return fixed.fixes();
        }
        return trace.outcome()
                .brokenInvariant()
                .filter(unused -> lead.place().kind() != Finding.Kind.DATA_RACE)
                .<Object>map(BrokenInvariant::key)
                .orElse(lead.place());
    }
}
