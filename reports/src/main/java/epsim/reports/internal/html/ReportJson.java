package epsim.reports.internal.html;

import com.google.common.collect.ImmutableMap;
import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.core.internal.trace.Trace;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Headline;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Subject;
import epsim.reports.internal.result.VersionsResult;
import epsim.reports.internal.story.Evidence;
import epsim.reports.internal.text.VerdictText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The results as outcomes.js reads them. This is no stored format: each page carries the script that reads it. */
final class ReportJson {
    /** The findings of one cause often differ only in their callers. */
    private static final int CALLERS_NAMED = 2;

    private final List<Object> runs = new ArrayList<>();

    private ReportJson() {}

    static String ofScenarios(List<ScenarioResult> results) {
        ReportJson report = new ReportJson();
        List<?> scenarios = results.stream()
                .map(result -> report.scenario(result, Integer.MAX_VALUE, ""))
                .toList();
        return report.with("scenarios", scenarios);
    }

    static String ofVersions(VersionsResult result) {
        ReportJson report = new ReportJson();
        Map<String, Object> versions = subject(result.subject());
        versions.put("build", result.subject().provider());
        versions.put("unmodelledFixes", result.subject().unmodelledFixes());
        versions.put("releases", result.rows().stream().map(report::release).toList());
        versions.put(
                "failures", result.failures().stream().map(ReportJson::failure).toList());
        return report.with("versions", versions);
    }

    private String with(String name, Object results) {
        return new JsonObject().put(name, results).put("runs", runs).toPageJson();
    }

    private Map<String, Object> release(VersionsResult.Row row) {
        Map<String, Object> release = new LinkedHashMap<>();
        release.put("release", row.release());
        release.put("changes", row.changes());
        row.obstacle().ifPresent(obstacle -> release.put("obstacle", obstacle));
        row.result().ifPresent(result -> release.put("result", scenario(result, 1, " on " + row.release())));
        return release;
    }

    private static Map<String, Object> failure(VersionsResult.Failure failure) {
        return ImmutableMap.of(
                "headline", failure.headline(),
                "releases", failure.releases(),
                "remedy", failure.remedy().describe(),
                "firstWithout", failure.firstWithout());
    }

    /** {@code where} ends the title of each of its runs. */
    private Map<String, Object> scenario(ScenarioResult result, int findingsPerCause, String where) {
        Map<String, Object> scenario = subject(result.subject());
        scenario.put("verdict", result.verdict().keyword());
        scenario.put("passed", result.passed());
        scenario.put("runs", result.counts().runs());
        scenario.put("clean", result.counts().clean());
        scenario.put("inconclusive", result.counts().inconclusive());
        scenario.put("remarks", remarks(result));
        scenario.put(
                "causes",
                result.causes().stream()
                        .map(cause -> cause(cause, findingsPerCause, where))
                        .toList());
        if (result.causes().isEmpty() && result.search() instanceof Search.Replayed replayed) {
            scenario.put("run", addRun(replayed.trace(), Optional.empty(), replayed.what(), ""));
        }
        return scenario;
    }

    private static Map<String, Object> subject(Subject subject) {
        return new LinkedHashMap<>(
                ImmutableMap.of("name", subject.name(), "title", subject.title(), "build", subject.build()));
    }

    private static List<String> remarks(ScenarioResult result) {
        List<String> remarks = new ArrayList<>();
        // Where there are causes, the page says the rest of the verdict by showing them.
        if (result.causes().isEmpty() || result.search().wasCutShort()) {
            remarks.add(VerdictText.of(result));
        }
        result.counts()
                .exits()
                .forEach((reason, runs) ->
                        remarks.add(Words.count(runs, "run") + " ended with no finding: " + reason + "."));
        result.unmetExpectations().forEach(expectation -> remarks.add("Expected, and not seen: " + expectation + "."));
        return remarks;
    }

    private Map<String, Object> cause(Cause cause, int findings, String where) {
        return ImmutableMap.of(
                "count", cause.count(),
                "expected", cause.expected(),
                "invariant",
                        cause.example()
                                .trace()
                                .outcome()
                                .brokenInvariant()
                                .map(BrokenInvariant::message)
                                .orElse(""),
                "remedy", cause.remedy().describe(),
                "findings",
                        cause.findings().stream()
                                .limit(findings)
                                .map(finding -> finding(finding, where))
                                .toList());
    }

    private Map<String, Object> finding(CountedFinding counted, String where) {
        String headline = Headline.of(counted.finding().signature())
                + counted.finding().stack().stream()
                        .skip(1)
                        .limit(CALLERS_NAMED)
                        .map(caller -> " < " + caller.function())
                        .collect(Collectors.joining());
        // The trace of a saved failure is the shrunk one, which its seed does not give.
        String source = counted.replayFile().map(file -> "saved in " + file).orElse(counted.replayCommand());
        int run = addRun(counted.trace(), Optional.of(counted.finding()), headline + where, source);
        return ImmutableMap.of("headline", headline, "count", counted.count(), "run", run);
    }

    private int addRun(Trace trace, Optional<Finding> finding, String title, String source) {
        Map<String, Object> run =
                RunJson.of(trace, finding.map(one -> Evidence.of(one, trace)).orElseGet(() -> Evidence.in(trace)));
        run.put("title", title);
        run.put("source", source);
        runs.add(run);
        return runs.size() - 1;
    }
}
