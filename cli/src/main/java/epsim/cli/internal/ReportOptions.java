package epsim.cli.internal;

import epsim.explore.internal.shards.Merger;
import epsim.explore.internal.shards.ShardFile;
import epsim.formats.internal.json.JsonObject;
import epsim.reports.internal.html.HtmlReport;
import epsim.reports.internal.json.JsonReport;
import epsim.reports.internal.junit.JunitReport;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Status;
import epsim.reports.internal.result.VersionsResult;
import epsim.reports.internal.text.TextReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The reports of the commands that give {@link ScenarioResult}s. */
final class ReportOptions {
    @Mixin
    private JsonOption json = new JsonOption();

    @Option(names = "--junit", paramLabel = "FILE", description = "Also writes JUnit XML.")
    private Optional<String> junit = Optional.empty();

    @Option(names = "--html", paramLabel = "FILE", description = "Also writes a page that works offline.")
    private Optional<String> html = Optional.empty();

    Output output(Host host) {
        return new Output(
                host,
                Stream.of(json.file(), junit, html).flatMap(Optional::stream).toList());
    }

    /** Writes the files that were asked for. The status is that of the results and of the writing together. */
    Status finish(Output output, List<ScenarioResult> results) {
        return finish(output, results, UnaryOperator.identity());
    }

    /** As the other, where a command adds {@code more} fields to the JSON. */
    Status finish(Output output, List<ScenarioResult> results, UnaryOperator<JsonObject> more) {
        return statusOf(results)
                .and(write(
                        output,
                        results,
                        UnaryOperator.identity(),
                        Optional.empty(),
                        () -> more.apply(JsonReport.of(results))));
    }

    /**
     * A shard always writes its JSON, since {@code merge} needs it, and may have its number in a file's name.
     *
     * @param parts absent if a fault ended the shard, whose file {@code merge} must then refuse
     */
    Status finishShard(
            Output output,
            List<ScenarioResult> results,
            Search.Shard shard,
            Optional<List<ShardFile.Part>> parts,
            Path folder,
            UnaryOperator<JsonObject> more) {
        JsonObject report = more.apply(JsonReport.of(results));
        return statusOf(results)
                .and(write(
                        output,
                        results,
                        name -> name.replace("{shard}", Integer.toString(shard.index())),
                        Optional.of(folder.resolve(Merger.fileName(shard)).toString()),
                        () -> parts.map(sweep -> new ShardFile(Epsim.VERSION, shard, sweep).addTo(report))
                                .orElse(report)));
    }

    /** Findings are the answer here, so they do not count as unexpected. */
    Status finish(Output output, VersionsResult versions) {

        return output.write(json.file(), () -> JsonReport.of(versions).toJson())
                .and(output.write(junit, () -> JunitReport.of(versions)))
                .and(output.write(html, () -> HtmlReport.ofVersions(versions)))
                .and(
                        versions.results().stream().anyMatch(ScenarioResult::isInconclusive)
                                ? Status.INCONCLUSIVE
                                : Status.AS_EXPECTED);
    }

    private Status write(
            Output output,
            List<ScenarioResult> results,
            UnaryOperator<String> rename,
            Optional<String> defaultJson,
            Supplier<JsonObject> document) {
        if (results.size() > 1) {
            output.print("\n" + TextReport.summary(results));
        }
        return output.write(
                        json.file().map(rename).or(() -> defaultJson),
                        () -> document.get().toJson())
                .and(output.write(junit.map(rename), () -> JunitReport.of(results)))
                .and(output.write(html.map(rename), () -> HtmlReport.ofScenarios(results)));
    }

    private static Status statusOf(List<ScenarioResult> results) {
        return results.stream().map(ScenarioResult::status).reduce(Status.AS_EXPECTED, Status::and);
    }
}
