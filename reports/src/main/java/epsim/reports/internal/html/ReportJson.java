package epsim.reports.internal.html;

import static java.util.Objects.requireNonNull;

import epsim.core.BrokenInvariant;
import epsim.core.Finding;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.Cause;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Counts;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Subject;
import epsim.reports.internal.result.VersionsResult;
import epsim.reports.internal.text.CauseWords;
import epsim.reports.internal.text.ScopeText;
import epsim.reports.internal.text.VerdictText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The results as outcomes.js reads them. This is no stored format: each page carries the script that reads it. */
final class ReportJson {
    private final RunsJson runs = new RunsJson();

    private ReportJson() {}

    static String ofScenarios(List<ScenarioResult> results) {
        ReportJson report = new ReportJson();
        return report.runs.pageWith(
                "scenarios", results.stream().map(report::scenario).toList());
    }

    static String ofVersions(VersionsResult result) {
        ReportJson report = new ReportJson();
        JsonObject versions = subject(result.subject())
                .put("build", result.subject().provider())
                .put("departures", ScopeText.departures(result.subject()))
                .put("releases", result.rows(), row -> report.release(result.subject(), row))
                .put("failures", result.failures(), ReportJson::failure);
        return report.runs.pageWith("versions", versions);
    }

    private JsonObject release(Subject subject, VersionsResult.Row row) {
        return new JsonObject()
                .put("release", row.release())
                .put("changes", row.changes())
                .put("obstacle", row.obstacle())
                .put("result", row.result().map(result -> byKind(result, subject.name() + " on " + row.release())));
    }

    /** Counts as the terminal's table does. A run for each stack on each release would make the page too large. */
    private JsonObject byKind(ScenarioResult result, String origin) {
        Map<Finding.Signature, String> labels = labels(result);
        Map<String, List<CountedFinding>> kinds = commonestFirst(result.findings()).stream()
                .collect(Collectors.groupingBy(
                        counted -> counted.finding().kind().keyword(), TreeMap::new, Collectors.toList()));
        return withCounts(new JsonObject(), result.counts())
                .put("verdict", result.verdict().keyword())
                .put("interrupted", result.search().wasCutShort())
                .put(
                        "kinds",
                        kinds.entrySet(),
                        kind -> new JsonObject()
                                .put("kind", kind.getKey())
                                .put(
                                        "count",
                                        kind.getValue().stream()
                                                .mapToLong(CountedFinding::count)
                                                .sum())
                                .put("commonest", finding(kind.getValue().get(0), labels, origin)));
    }

    private static JsonObject failure(VersionsResult.Failure failure) {
        return new JsonObject()
                .put("headline", failure.headline())
                .put("releases", failure.releases())
                .put("remedy", failure.remedy().describe())
                .put("firstWithout", failure.firstWithout());
    }

    private JsonObject scenario(ScenarioResult result) {
        Map<Finding.Signature, String> labels = labels(result);
        String name = result.subject().name();
        JsonObject scenario = withCounts(subject(result.subject()), result.counts())
                .put("badge", VerdictText.keyword(result))
                .put("effort", effort(result))
                .put("remarks", remarks(result))
                .put(
                        "causes",
                        IntStream.range(0, result.causes().size())
                                .mapToObj(index ->
                                        cause(result.causes().get(index), labels, name + ", cause " + (index + 1)))
                                .toList());
        if (result.causes().isEmpty() && result.search() instanceof Search.Replayed replayed) {
            scenario.put("run", runs.addWithoutFinding(replayed.trace(), name, replayed.what()));
        }
        return scenario;
    }

    static JsonObject subject(Subject subject) {
        return new JsonObject()
                .put("name", subject.name())
                .put("title", subject.title())
                .put("build", subject.build());
    }

    private static JsonObject withCounts(JsonObject json, Counts counts) {
        return json.put("runs", counts.runs())
                .put("clean", counts.clean())
                .put("inconclusive", counts.inconclusive())
                .put("failed", counts.failed());
    }

    private static String effort(ScenarioResult result) {
        long count = result.counts().runs();
        if (result.search() instanceof Search.Sweep sweep) {
            return Words.count(count, "run") + " from seed " + sweep.firstSeed()
                    + sweep.shard().map(shard -> ", shard " + shard).orElse("");
        }
        return result.search() instanceof Search.Replayed replayed
                ? "Replay of " + replayed.what()
                : Words.count(count, "execution");
    }

    /** The verdict comes first. */
    private static List<String> remarks(ScenarioResult result) {
        List<String> remarks = new ArrayList<>(List.of(VerdictText.of(result)));
        result.unmetExpectations().forEach(expectation -> remarks.add("Expected, and not seen: " + expectation + "."));
        result.explaining()
                .notSeenInTime()
                .forEach(unseen -> remarks.add("Expected, and not seen in the time: " + unseen + "."));
        if (result.search() instanceof Search.Sweep sweep && sweep.shard().isPresent()) {
            remarks.add("This is one shard of a sweep. 'epsim merge' gives the verdict on all of its seeds.");
        }
        if (result.causes().isEmpty() && result.search() instanceof Search.Replayed replayed) {
            replayed.trace()
                    .outcome()
                    .brokenInvariant()
                    .ifPresent(invariant ->
                            remarks.add("The run has no finding, but it broke an invariant: " + invariant.message()));
        }
        result.withFixes().map(CauseWords::of).ifPresent(remarks::add);
        result.counts()
                .exits()
                .forEach((reason, count) ->
                        remarks.add(Words.count(count, "run") + " ended with no finding: " + reason + "."));
        remarks.addAll(ScopeText.of(result));
        return remarks;
    }

    private JsonObject cause(Cause cause, Map<Finding.Signature, String> labels, String origin) {
        List<String> notes = new ArrayList<>();
        if (cause.onlyWithFixes()) {
            notes.add(CauseWords.ONLY_WITH_FIXES);
        }
        if (cause.remedy() instanceof Remedy.Fixed fixed) {
            fixed.fixes().forEach(fix -> notes.addAll(CauseWords.of(fix)));
        }
        String judged = origin
                + CauseWords.standing(cause).map(words -> " (" + words + ")").orElse("");
        return new JsonObject()
                .put("count", cause.count())
                .put("standing", CauseWords.standing(cause))
                .put("tolerated", cause.isTolerated())
                .put("invariant", cause.brokenInvariant().map(BrokenInvariant::message))
                .put("remedy", cause.remedy().describe())
                .put("notes", notes)
                .put("findings", commonestFirst(cause.findings()), finding -> finding(finding, labels, judged));
    }

    private JsonObject finding(CountedFinding counted, Map<Finding.Signature, String> labels, String origin) {
        String label = requireNonNull(labels.get(counted.signature()));
        return new JsonObject()
                .put("label", label)
                .put("count", counted.count())
                .put("run", runs.add(counted, origin, label));
    }

    private static Map<Finding.Signature, String> labels(ScenarioResult result) {
        return Labels.of(
                result.findings().stream().map(CountedFinding::signature).toList());
    }

    private static List<CountedFinding> commonestFirst(List<CountedFinding> findings) {
        return findings.stream()
                .sorted(Comparator.comparingLong(CountedFinding::count).reversed())
                .toList();
    }
}
