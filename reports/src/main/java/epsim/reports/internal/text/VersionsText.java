package epsim.reports.internal.text;

import epsim.formats.internal.text.Page;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Standing;
import epsim.reports.internal.result.Subject;
import epsim.reports.internal.result.VersionsResult;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The table of releases against outcomes. */
public final class VersionsText {
    private VersionsText() {}

    public static String of(VersionsResult versions) {
        Subject subject = versions.subject();
        Page page = new Page();
        page.paragraph(0, subject.heading());
        page.blank();
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(subject.provider(), "outcome", "runs"));
        Deque<VersionsResult.Row> releases = new ArrayDeque<>(versions.rows());
        while (!releases.isEmpty()) {
            VersionsResult.Row row = releases.remove();
            rows.add(row.result()
                    .map(result -> List.of(row.release(), outcome(result), runs(result)))
                    .orElseGet(() -> notRun(row, releases)));
            row.changes().forEach(change -> rows.add(List.of("", "", change)));
        }
        page.table(2, rows);
        versions.failures().forEach(failure -> failure(page, failure));
        page.blank();
        ScopeText.departures(subject).ifPresent(sentence -> page.paragraph(0, sentence));
        page.paragraph(
                0,
                "A clean release showed no finding in these runs. It may have known bugs that the model cannot show:"
                        + " see 'epsim list "
                        + subject.provider() + "'.");
        return page.toString();
    }

    /** One row for {@code first} and for the releases after it that were not run for the same reason. */
    private static List<String> notRun(VersionsResult.Row first, Deque<VersionsResult.Row> later) {
        String releases = first.release();
        while (!later.isEmpty()
                && later.element().result().isEmpty()
                && later.element().obstacle().equals(first.obstacle())) {
            releases = first.release() + " to " + later.remove().release();
        }
        return first.obstacle().isPresent()
                ? List.of(releases, "cannot run", first.obstacle().get())
                : List.of(releases, "not covered", "the model does not follow that code");
    }

    /** A failure that the scenario allows on every release would otherwise hide which releases have a bug. */
    private static String outcome(ScenarioResult result) {
        boolean onlyAllowed = !result.causes().isEmpty()
                && result.passed()
                && result.causes().stream().map(Cause::standing).allMatch(Standing.ALLOWED::equals);
        return onlyAllowed ? "allowed" : result.verdict().keyword();
    }

    private static String runs(ScenarioResult result) {
        Counts counts = result.counts();
        Map<String, Long> byKind = new TreeMap<>();
        result.findings()
                .forEach(counted -> byKind.merge(counted.finding().kind().keyword(), counted.count(), Long::sum));
        if (counts.inconclusive() > 0) {
            byKind.put("at the step limit", counts.inconclusive());
        }
        String kinds = byKind.entrySet().stream()
                .map(kind -> Words.number(kind.getValue()) + " " + kind.getKey())
                .collect(Collectors.joining(", "));
        return Words.number(counts.failed()) + " of " + Words.number(counts.runs()) + " failed"
                + (kinds.isEmpty() ? "" : ": " + kinds)
                + (result.search().wasCutShort() ? " (interrupted)" : "");
    }

    private static void failure(Page page, VersionsResult.Failure failure) {
        page.blank();
        page.paragraph(0, failure.headline() + ", seen in " + String.join(", ", failure.releases()));
        if (!failure.remedy().describe().isEmpty()) {
            page.paragraph(2, failure.remedy().describe());
        }
        page.paragraph(
                2,
                failure.firstWithout().isEmpty()
                        ? "No later release that the model covers is without it."
                        : "First release without it on each branch: " + String.join(", ", failure.firstWithout())
                                + ".");
    }
}
