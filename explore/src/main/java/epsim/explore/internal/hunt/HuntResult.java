package epsim.explore.internal.hunt;

import epsim.core.Finding;
import epsim.core.internal.trace.Trace;
import epsim.formats.internal.json.JsonObject;
import epsim.formats.internal.text.Page;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.result.CountedFinding;
import epsim.reports.internal.result.Remedy;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.text.TextReport;
import epsim.scenarios.internal.language.write.ScenarioWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a hunt found.
 *
 * @param failures cause by cause, in the order of the result
 * @param inconclusive how to repeat the first run that hit the step limit
 */
public record HuntResult(
        ScenarioResult result, long applications, List<List<Failure>> failures, Optional<String> inconclusive) {

    /**
     * A distinct failure, how many runs had it, the lowest of their seeds, and how many runs it took to come.
     *
     * @param shrinkCommand present if it is saved as it was found
     */
    public record Failure(FailureFiles saved, long count, long seed, long runsToFirst, Optional<String> shrinkCommand) {
        CountedFinding counted() {
            Trace trace = saved.minimal().trace();
            return new CountedFinding(
                    saved.minimal().finding(),
                    trace.outcome().brokenInvariant(),
                    count,
                    OptionalLong.of(seed),
                    trace,
                    saved.replayFile(),
                    saved.replayCommand(),
                    saved.attachments(),
                    shrinkCommand);
        }
    }

    public String toText() {
        Page page = new Page();
        page.paragraph(0, "Generated " + Words.count(applications, "application") + ".");
        inconclusive.ifPresent(advice -> page.line(0, "A run hit the step limit; " + advice));
        if (!failures.isEmpty()) {
            page.blank();
            List<List<String>> rows = new ArrayList<>(List.of(List.of("Cause", "Runs to first", "Minimal scenario")));
            for (int index = 0; index < failures.size(); index++) {
                String cause = Integer.toString(index + 1);
                failures.get(index).forEach(failure -> rows.add(row(cause, failure)));
            }
            page.table(0, rows);
            adviseOnHiddenFailures(page);
        }
        // Without its file, the terminal is the only place where a scenario survives.
        return TextReport.of(result, page.toString())
                + all().map(Failure::saved)
                        .filter(saved -> saved.scenarioFile().isEmpty())
                        .map(saved ->
                                "---\n" + ScenarioWriter.write(saved.minimal().scenario()))
                        .collect(Collectors.joining());
    }

    /** Adds what only a hunt has to the usual report. */
    public JsonObject addTo(JsonObject report) {
        return report.put(
                "hunt",
                new JsonObject()
                        .put("applications", applications)
                        .put("failures", all().map(this::json).toList()));
    }

    public Stream<Failure> all() {
        return failures.stream().flatMap(List::stream);
    }

    private void adviseOnHiddenFailures(Page page) {
        String options = all().map(failure -> failure.saved().minimal())
                .filter(minimal -> minimal.place().isVague())
                .flatMap(minimal ->
                        minimal.remedy() instanceof Remedy.Fixed fixed ? fixed.fixes().stream() : Stream.empty())
                .map(fix -> " --with-fix " + fix.id())
                .distinct()
                .collect(Collectors.joining());
        if (!options.isEmpty() && result.withFixes().isEmpty()) {
            page.paragraph(
                    0,
                    "Hangs that await the same, and the same wrong results, look alike whatever their cause."
                            + " To look behind those above, hunt again with" + options + ".");
        }
    }

    private static List<String> row(String cause, Failure failure) {
        FailureFiles saved = failure.saved();
        return List.of(
                cause,
                Words.number(failure.runsToFirst()),
                saved.scenarioFile().map(Path::toString).orElse("not saved, but printed last")
                        + (failure.shrinkCommand().isPresent() ? " (not shrunk)" : ""));
    }

    private JsonObject json(Failure failure) {
        MinimalFailure minimal = failure.saved().minimal();
        List<Finding.Signature> order =
                result.findings().stream().map(CountedFinding::signature).toList();
        return new JsonObject()
                .put("findingIndex", order.indexOf(minimal.finding().signature()))
                .put("runsToFirstFailure", failure.runsToFirst())
                .put("scenarioFile", failure.saved().scenarioFile().map(Path::toString))
                .put("replayFile", failure.saved().replayFile().map(Path::toString))
                .put("openBug", minimal.openBug());
    }
}
