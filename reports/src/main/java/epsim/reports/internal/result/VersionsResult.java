package epsim.reports.internal.result;

import java.util.List;
import java.util.Optional;

/**
 * How one scenario fares on each upstream release.
 *
 * @param rows in version order
 * @param failures each failure that some release has, in order of appearance
 */
public record VersionsResult(Subject subject, List<Row> rows, List<Failure> failures) {
    public VersionsResult {
        rows = List.copyOf(rows);
        failures = List.copyOf(failures);
    }

    /**
     * One release.
     *
     * @param result absent if the model does not cover the release
     * @param changes how the outcome differs from the covered release before and which fix is behind that, a sentence
     *     each
     */
    public record Row(String release, Optional<ScenarioResult> result, List<String> changes) {
        public Row {
            changes = List.copyOf(changes);
        }
    }

    /**
     * One cause across releases.
     *
     * @param headline "use-after-free in dlist_remove"
     * @param firstWithout on each branch, the first release that no longer showed it
     */
    public record Failure(String headline, List<String> releases, Remedy remedy, List<String> firstWithout) {
        public Failure {
            releases = List.copyOf(releases);
            firstWithout = List.copyOf(firstWithout);
        }
    }
}
