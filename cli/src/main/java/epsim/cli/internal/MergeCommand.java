package epsim.cli.internal;

import epsim.explore.internal.causes.Explainer;
import epsim.explore.internal.known.Baseline;
import epsim.explore.internal.known.Tolerance;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.shards.MergedSweep;
import epsim.explore.internal.shards.Merger;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Status;
import epsim.reports.internal.text.TextReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "merge", description = "Joins the results of shards into the result of the whole merged.")
final class MergeCommand extends Subcommand {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "A shard's JSON, or a folder with shard-I-of-N.json files.")
    private List<Path> places = new ArrayList<>();

    @Mixin
    private WorkerOptions workerOptions = new WorkerOptions();

    @Mixin
    private ModelOptions models = new ModelOptions();

    @Mixin
    private ArchiveOptions saved = new ArchiveOptions();

    @Mixin
    private ReportOptions reports = new ReportOptions();

    @Mixin
    private GateOptions gate = new GateOptions();

    @Override
    Status execute(Host host) {
        Output output = reports.output(host);
        Providers providers = models.providers();
        List<MergedSweep> sweeps = Merger.merge(places, providers);
        Archive archive = models.archive(host, Optional.of(saved.folder()));
        Workers workers = workerOptions.start(host);
        List<ScenarioResult> results = new ArrayList<>();
        for (MergedSweep merged : sweeps) {
            Tolerance tolerance = gate.over(merged.tolerance());
            ScenarioResult result;
            if (merged.isRepeatable(Epsim.VERSION, providers, workers)) {
                result = new Explainer(workers, archive, tolerance)
                        .explain(new ScenarioTarget(merged.recipe(), providers), merged.sweep());
            } else {
                gate.requireNoBaseline();
                host.tell(
                        merged.recipe().name() + " was swept by another build of epsim (" + merged.epsimVersion()
                                + ") or of its model, whose seeds give other runs. This is the sum of the shards' own reports.");
                result = merged.asReported(providers, workers, archive);
            }
            output.print((results.isEmpty() ? "" : "\n") + TextReport.of(result));
            results.add(result);
        }
        return ArchiveOptions.check(host, archive)
                .and(gate.update(host, results, Baseline.Entry::of))
                .and(reports.finish(output, results));
    }
}
