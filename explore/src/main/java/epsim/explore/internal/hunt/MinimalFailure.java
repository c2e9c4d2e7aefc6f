package epsim.explore.internal.hunt;

import epsim.core.Finding;
import epsim.core.internal.trace.Trace;
import epsim.explore.internal.identity.Place;
import epsim.reports.internal.result.Remedy;
import epsim.scenarios.internal.language.Scenario;
import java.util.Optional;

/**
 * A failure after shrinking.
 *
 * @param scenario fails at the place within its own {@code seeds}
 * @param trace the simplest run of it that was found to fail there
 */
public record MinimalFailure(Place place, Scenario scenario, Trace trace, Remedy remedy) {
    MinimalFailure with(Trace other) {
        return new MinimalFailure(place, scenario, other, remedy);
    }

    public Finding finding() {
        return place.findIn(trace.outcome()).orElseThrow();
    }

    /** A bundled scenario of the bug, if what removes it is a fix of ours. */
    Optional<String> openBug() {
        return remedy instanceof Remedy.Fixed fixed
                ? fixed.fixes().stream()
                        .filter(fix -> fix.commit().isEmpty())
                        .flatMap(fix -> fix.bug().scenarios().stream())
                        .findFirst()
                : Optional.empty();
    }

    /** Failures that one fix removes have one cause. Without a fix, the first damage tells, and else the place. */
    Object cause() {
        if (remedy instanceof Remedy.Fixed fixed) {
            return fixed.fixes();
        }
        return place.firstDamageIn(trace.outcome()).<Object>map(key -> key).orElse(place);
    }
}
