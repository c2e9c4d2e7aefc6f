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

    /** Those of the releases that were run. */
    public List<ScenarioResult> results() {
        return rows.stream().flatMap(row -> row.result().stream()).toList();
    }

    /**
     * One release.
     *
     * @param result absent if the model does not cover the release, or if there is an obstacle
     * @param obstacle why the scenario cannot run on a release that is covered
     * @param changes how the outcome differs from the last release that was run and which fix is behind that, a
     *     sentence each
     */
    public record Row(
            String release, Optional<ScenarioResult> result, Optional<String> obstacle, List<String> changes) {
        public Row {
            changes = List.copyOf(changes);
        }

        public static Row notCovered(String release) {
            return new Row(release, Optional.empty(), Optional.empty(), List.of());
        }

        public static Row cannotRun(String release, String obstacle) {
            return new Row(release, Optional.empty(), Optional.of(obstacle), List.of());
        }

        public static Row of(String release, ScenarioResult result, List<String> changes) {
            return new Row(release, Optional.of(result), Optional.empty(), changes);
        }

        public boolean isCovered() {
            return result.isPresent() || obstacle.isPresent();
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
