package epsim.cli.internal;

import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Status;
import epsim.reports.internal.text.TextReport;
import epsim.scenarios.internal.saved.Archive;
import epsim.scenarios.internal.sweep.Merger;
import epsim.scenarios.internal.sweep.ScenarioTarget;
import epsim.scenarios.internal.sweep.ShardFile;
import epsim.scenarios.internal.sweep.Sweeps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "merge", description = "Joins the results of shards into the result of the whole sweep.")
final class MergeCommand extends Subcommand {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "A shard's JSON, or a folder with shard-I-of-N.json files.")
    private List<Path> places = new ArrayList<>();

    @Mixin
    private WorkerOptions workers = new WorkerOptions();

    @Mixin
    private ModelOptions models = new ModelOptions();

    @Mixin
    private ArchiveOptions saved = new ArchiveOptions();

    @Mixin
    private ReportOptions reports = new ReportOptions();

    @Override
    Status execute(Host host) {
        Output output = reports.output(host);
        List<ShardFile.Part> parts = Merger.merge(places, models.providers(), Epsim.VERSION);
        Archive archive = models.archive(host, Optional.of(saved.folder()));
        Sweeps sweeps = new Sweeps(workers.start(host), archive);
        List<ScenarioResult> results = new ArrayList<>();
        for (ShardFile.Part part : parts) {
            ScenarioResult result = sweeps.explain(new ScenarioTarget(part.recipe(), models.providers()), part.swept());
            output.print((results.isEmpty() ? "" : "\n") + TextReport.of(result));
            results.add(result);
        }
        return ArchiveOptions.check(host, archive).and(reports.finish(output, results));
    }
}
