package epsim.triage.internal.match;

import static com.google.common.base.Preconditions.checkArgument;

import epsim.reports.internal.result.Remedy;
import java.util.List;

/**
 * One cause, and every way in which the bundled scenarios show it.
 *
 * @param scenarios those that have it; the first is the one to name
 * @param title of the first scenario
 * @param repository upstream's {@code owner/name}
 * @param fixes all are needed; empty for an open bug
 * @param releases on each branch, the first release that has all the fixes
 */
record KnownBug(
        List<String> scenarios,
        String title,
        String repository,
        List<Remedy.Fix> fixes,
        List<String> releases,
        List<KnownFailure> failures) {

    KnownBug {
        checkArgument(!scenarios.isEmpty(), "a bug needs a scenario");
        scenarios = List.copyOf(scenarios);
        fixes = List.copyOf(fixes);
        releases = List.copyOf(releases);
        failures = List.copyOf(failures);
    }

    String scenario() {
        return scenarios.get(0);
    }

    /** The command that shows the bug in all its forms. */
    String command(String launcher) {
        return launcher + " run " + scenario();
    }
}
