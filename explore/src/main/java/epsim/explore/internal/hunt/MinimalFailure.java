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
 * @param openBug the bundled scenario that shows the same bug, if that is open upstream
 */
public record MinimalFailure(Place place, Scenario scenario, Trace trace, Remedy remedy, Optional<String> openBug) {
    MinimalFailure with(Trace other) {
        return new MinimalFailure(place, scenario, other, remedy, openBug);
    }

    public Finding finding() {
        return place.findIn(trace.outcome()).orElseThrow();
    }

    /** Whether a fix in the catalogue removes it, or it is known to be open. */
    public boolean isCatalogued() {
        return remedy instanceof Remedy.Fixed || openBug.isPresent();
    }

    /** Failures that one fix removes have one cause. Without a fix, the first damage tells, and else the place. */
    Object cause() {
        if (remedy instanceof Remedy.Fixed fixed) {
            return fixed.fixes();
        }
        return openBug.or(() -> place.firstDamageIn(trace.outcome()))
                .<Object>map(key -> key)
                .orElse(place);
    }
}
