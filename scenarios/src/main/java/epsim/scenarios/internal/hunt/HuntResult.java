package epsim.scenarios.internal.hunt;

import epsim.core.Finding;
import epsim.reports.internal.json.JsonObject;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.text.Page;
import epsim.reports.internal.text.TextReport;
import epsim.reports.internal.text.Words;
import epsim.scenarios.internal.language.ScenarioWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What a hunt found.
 *
 * @param catches in the order of their first failures' importance
 * @param inconclusive how to repeat the first run that hit the step limit
 */
public record HuntResult(
        ScenarioResult result, long applications, long firstSeed, List<Catch> catches, Optional<String> inconclusive) {

    public String toText() {
        Page page = new Page();
        page.paragraph(0, "Generated " + Words.count(applications, "application") + ".");
        inconclusive.ifPresent(advice -> page.line(0, "A run hit the step limit; " + advice));
        if (!catches.isEmpty()) {
            page.paragraph(0, "Minimal scenarios, each after the runs to its first failure:");
            page.table(2, catches.stream().map(this::row).toList());
        }
        String text = TextReport.of(result, page.toString());
        // Without its file, the terminal is the only place where a scenario survives.
        return text
                + catches.stream()
                        .filter(each -> each.scenarioFile().isEmpty())
                        .map(each ->
                                "---\n" + ScenarioWriter.write(each.minimal().scenario()))
                        .collect(Collectors.joining());
    }

    /** Adds what only a hunt has to the usual report. */
    public JsonObject addTo(JsonObject report) {
        return report.put(
                "hunt",
                new JsonObject()
                        .put("applications", applications)
                        .put("failures", catches.stream().map(this::json).toList()));
    }

    private long runsToFirstFailure(Catch each) {
        return each.minimal().lead().seed() - firstSeed + 1;
    }

    private List<String> row(Catch each) {
        return List.of(
                Words.number(runsToFirstFailure(each)),
                each.scenarioFile().map(Path::toString).orElse("not saved, but printed last"));
    }

    private JsonObject json(Catch each) {
        Finding.Signature signature = each.finding().finding().signature();
        List<Finding.Signature> order = result.findings().stream()
                .map(counted -> counted.finding().signature())
                .toList();
        return new JsonObject()
                .put("findingIndex", order.indexOf(signature))
                .put("runsToFirstFailure", runsToFirstFailure(each))
                .put("scenarioFile", each.scenarioFile().map(Path::toString));
    }
}
