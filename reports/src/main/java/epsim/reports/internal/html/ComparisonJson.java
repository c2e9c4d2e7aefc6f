package epsim.reports.internal.html;

import epsim.core.Finding;
import epsim.formats.internal.json.JsonObject;
import epsim.reports.internal.result.Comparison;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.StackPair;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** A confirmation as comparison.js reads it. */
final class ComparisonJson {
    private final RunsJson runs = new RunsJson();
    private final Comparison comparison;
    private final Map<Finding.Signature, String> labels;

    private ComparisonJson(Comparison comparison) {
        this.comparison = comparison;
        labels = Labels.of(comparison.failures().stream()
                .flatMap(failure -> failure.inModel().stream())
                .map(CountedFinding::signature)
                .toList());
    }

    static String of(Comparison comparison) {
        ComparisonJson json = new ComparisonJson(comparison);
        return json.runs.pageWith(
                "comparison",
                ReportJson.subject(comparison.subject())
                        .put("library", comparison.library())
                        .put("verdict", comparison.verdict())
                        .put("remarks", comparison.remarks())
                        .put("failures", seenOnLibraryFirst(comparison.failures()), json::failure));
    }

    private static List<Comparison.Failure> seenOnLibraryFirst(List<Comparison.Failure> failures) {
        return failures.stream()
                .sorted(Comparator.comparing(failure -> failure.realMessage().isEmpty()))
                .toList();
    }

    private JsonObject failure(Comparison.Failure failure) {
        String label = failure.inModel()
                .map(counted -> labels.get(counted.signature()))
                .orElse(failure.headline());
        String origin = comparison.subject().name() + " in the model (" + failure.verdict() + ")";
        return new JsonObject()
                .put("label", label)
                .put("verdict", failure.verdict())
                .put("realMessage", failure.realMessage())
                .put("stacks", rows(failure.stacks()))
                .put("freedIn", rows(failure.freedIn()))
                .put("run", failure.inModel().map(counted -> runs.add(counted, origin, label)));
    }

    private static List<List<String>> rows(StackPair stacks) {
        return stacks.rows().stream()
                .map(row -> List.of(row.model(), row.real()))
                .toList();
    }
}
