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
import epsim.reports.internal.text.ScopeText;
import epsim.reports.internal.text.VerdictText;
import java.util.ArrayList;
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
        return report.withRuns(
                new JsonObject().put("scenarios", results, result -> report.scenario(result, Integer.MAX_VALUE, "")));
    }

    static String ofVersions(VersionsResult result) {
        ReportJson report = new ReportJson();
        JsonObject versions = subject(result.subject())
                .put("build", result.subject().provider())
                .put("releases", result.rows(), report::release)
                .put("failures", result.failures(), ReportJson::failure);
        return report.withRuns(new JsonObject().put("versions", versions));
    }

    private String withRuns(JsonObject results) {
        return results.put("runs", runs).toPageJson();
    }

    private JsonObject release(VersionsResult.Row row) {
        return new JsonObject()
                .put("release", row.release())
                .put("changes", row.changes())
                .put("obstacle", row.obstacle())
                .put("result", row.result().map(result -> scenario(result, 1, " on " + row.release())));
    }

    private static JsonObject failure(VersionsResult.Failure failure) {
        return new JsonObject()
                .put("headline", failure.headline())
                .put("releases", failure.releases())
                .put("remedy", failure.remedy().describe())
                .put("firstWithout", failure.firstWithout());
    }

    /** {@code where} ends the title of each of its runs. */
    private JsonObject scenario(ScenarioResult result, int findingsPerCause, String where) {
        JsonObject scenario = subject(result.subject())
                .put("verdict", result.verdict().keyword())
                .put("passed", result.passed())
                .put("runs", result.counts().runs())
                .put("clean", result.counts().clean())
                .put("inconclusive", result.counts().inconclusive())
                .put("remarks", remarks(result))
                .put("causes", result.causes(), cause -> cause(cause, findingsPerCause, where));
        if (result.causes().isEmpty() && result.search() instanceof Search.Replayed replayed) {
            scenario.put("run", addRun(replayed.trace(), Optional.empty(), replayed.what(), ""));
        }
        return scenario;
    }

    private static JsonObject subject(Subject subject) {
        return new JsonObject()
                .put("name", subject.name())
                .put("title", subject.title())
                .put("build", subject.build());
    }

    private static List<String> remarks(ScenarioResult result) {
        List<String> remarks = new ArrayList<>();
        // Where there are causes, the page says the rest of the verdict by showing them.
        if (result.causes().isEmpty() || result.search().wasCutShort()) {
            remarks.add(VerdictText.of(result));
            remarks.addAll(ScopeText.of(result));
        }
        result.counts()
                .exits()
                .forEach((reason, runs) ->
                        remarks.add(Words.count(runs, "run") + " ended with no finding: " + reason + "."));
        result.unmetExpectations().forEach(expectation -> remarks.add("Expected, and not seen: " + expectation + "."));
        return remarks;
    }

    private JsonObject cause(Cause cause, int findings, String where) {
        Optional<BrokenInvariant> invariant = cause.example().trace().outcome().brokenInvariant();
        List<CountedFinding> shown = cause.findings().stream().limit(findings).toList();
        return new JsonObject()
                .put("count", cause.count())
                .put("expected", cause.expected())
                .put("invariant", invariant.map(BrokenInvariant::message).orElse(""))
                .put("remedy", cause.remedy().describe())
                .put("findings", shown, finding -> finding(finding, where));
    }

    private Map<String, Object> finding(CountedFinding counted, String where) {
        String headline = Headline.brief(counted.signature())
                + counted.finding().stack().stream()
                        .skip(1)
                        .limit(CALLERS_NAMED)
                        .map(caller -> " < " + caller.function())
                        .collect(Collectors.joining())
                + Headline.particulars(counted.signature());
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
