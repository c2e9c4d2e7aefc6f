package epsim.cli.internal;

import epsim.core.Finding;
import epsim.explore.internal.causes.Explainer;
import epsim.explore.internal.hunt.FailureWriter;
import epsim.explore.internal.hunt.Hunt;
import epsim.explore.internal.hunt.HuntResult;
import epsim.explore.internal.hunt.HuntTarget;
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
import epsim.reports.internal.result.Subject;
import epsim.reports.internal.text.TextReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "merge", description = "Joins the results of shards into the result of the whole sweep or hunt.")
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
        Faults faults = new Faults();
        for (MergedSweep merged : sweeps) {
            Tolerance tolerance = gate.over(merged.tolerance());
            ScenarioResult result;
            if (merged.isHunt()) {
                HuntTarget target = new HuntTarget(
                        merged.recipe().scenario().provider(), merged.recipe().overrides(), providers);
                Hunt hunt = new Hunt(target, workers, new FailureWriter(target, archive), tolerance, faults::add);
                if (merged.isRepeatable(Epsim.VERSION, hunt)) {
                    // A hunt is the only part of its shards.
                    HuntResult hunted = hunt.explain(merged.sweep());
                    output.print(hunted.toText());
                    return finish(host, archive, faults, List.of(hunted.result()), HuntCommand::baselineEntry)
                            .and(reports.finish(output, List.of(hunted.result()), hunted::addTo));
                }
            }
            if (!merged.isHunt() && merged.isRepeatable(Epsim.VERSION, providers, workers)) {
                result = new Explainer(workers, archive, tolerance)
                        .explainDespiteFaults(
                                new ScenarioTarget(merged.recipe(), providers), merged.sweep(), faults::add);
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
        return finish(
                        host,
                        archive,
                        faults,
                        results,
                        sweeps.get(0).isHunt() ? HuntCommand::baselineEntry : Baseline.Entry::of)
                .and(reports.finish(output, results));
    }

    private Status finish(
            Host host,
            Archive archive,
            Faults faults,
            List<ScenarioResult> results,
            BiFunction<Subject, Finding.Signature, Baseline.Entry> entryOf) {
        Status status = faults.report(host, "");
        return ArchiveOptions.check(host, archive)
                .and(status == Status.FAULT ? status : gate.update(host, results, entryOf));
    }
}
