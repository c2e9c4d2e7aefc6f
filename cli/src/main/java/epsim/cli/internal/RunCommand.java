package epsim.cli.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import epsim.explore.internal.causes.Explainer;
import epsim.explore.internal.coverage.CoverageAgent;
import epsim.explore.internal.known.Baseline;
import epsim.explore.internal.known.Tolerance;
import epsim.explore.internal.known.Tolerated;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.shards.ShardFile;
import epsim.explore.internal.sweep.Budget;
import epsim.explore.internal.sweep.FaultInSweep;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.explore.internal.workers.Workers;
import epsim.formats.internal.text.Printable;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Status;
import epsim.reports.internal.text.TextReport;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Sweeps seeds over scenarios and counts every outcome.")
final class RunCommand extends ScenarioCommand {
    @Parameters(paramLabel = "SCENARIO", arity = "1..*", description = "A file, a folder or a bundled name.")
    private List<String> arguments = new ArrayList<>();

    @Mixin
    private BudgetOptions budget = new BudgetOptions();

    @Mixin
    private GateOptions gate = new GateOptions();

    @Mixin
    private ShardOption shardOption = new ShardOption();

    private final List<ScenarioResult> results = new ArrayList<>();
    private final List<ShardFile.Part> parts = new ArrayList<>();

    @Override
    Status execute(Host host) {
        CoverageAgent.start();
        Optional<Search.Shard> shard = shardOption.shard(host);
        Output output = reports.output(host);
        // All are loaded first, so that a mistake in the last does not wait for the sweeps of the others.
        ScenarioFinder finder = new ScenarioFinder(models.providers());
        List<ScenarioTarget> targets = finder.all(arguments, recipe -> {
            ScenarioTarget target = target(recipe);
            Tolerated.check(target);
            return target;
        });
        Tolerance tolerance = gate.tolerance(shard);
        Workers workers = workerOptions.start(host, budget.time());
        Archive archive = models.archive(host, Optional.of(saved.folder()));
        Status status = Status.AS_EXPECTED;
        List<String> skipped = new ArrayList<>();
        for (int index = 0; index < targets.size() && status == Status.AS_EXPECTED; index++) {
            ScenarioTarget target = targets.get(index);
            Budget seeds = budget.budget(target.seeds(), shard);
            Explainer explainer = new Explainer(
                    workers.until(workers.deadline().firstOf(targets.size() - index)), archive, tolerance);
            if (workers.mustStop()) {
                // It stays in the reports as inconclusive, where leaving it out would look like a pass.
                keep(explainer, target, SweepCounts.notStarted(seeds, workers), new Faults());
                skipped.add(target.recipe().argument());
            } else {
                status = guarded(
                        host, target.recipe().name() + ": ", () -> sweep(host, explainer, target, seeds, output));
            }
        }
        if (!skipped.isEmpty()) {
            host.tell((workers.interrupted().getAsBoolean() ? "interrupted" : "the time was up") + " before "
                    + String.join(" ", skipped));
        }
        if (shard.isPresent()
                && status == Status.AS_EXPECTED
                && results.stream().anyMatch(result -> result.search().wasCutShort())
                && workers.interrupted().getAsBoolean()) {
            // A command for the rest of one scenario would replace the shard's file with one that merge refuses.
            output.print("To go on: run shard " + shard.get() + " again with the same command. Until then, merge"
                    + " counts it as interrupted.\n");
        }
        Optional<List<ShardFile.Part>> whole = status == Status.AS_EXPECTED ? Optional.of(parts) : Optional.empty();
        return status.and(ArchiveOptions.check(host, archive))
                .and(status == Status.FAULT ? status : gate.update(host, results, Baseline.Entry::of))
                .and(shard.map(part -> reports.finishShard(
                                output, results, part, whole, saved.folder(), UnaryOperator.identity()))
                        .orElseGet(() -> reports.finish(output, results)));
    }

    private Status sweep(Host host, Explainer explainer, ScenarioTarget target, Budget seeds, Output output) {
        Faults faults = new Faults();
        SweepCounts sweep = FaultInSweep.salvage(() -> explainer.count(target, seeds), faults::add);
        String separator = results.isEmpty() ? "" : "\n";
        output.print(separator + TextReport.of(keep(explainer, target, sweep, faults)));
        if (sweep.ending() == Search.Ending.INTERRUPTED && seeds.shard().isEmpty()) {
            List<String> options = new ArrayList<>(sweep.remainder());
            options.addAll(gate.arguments());
            saved.folderIfGiven().ifPresent(folder -> options.addAll(List.of("--out", folder.toString())));
            output.print(Printable.of("To go on: " + explainer.archive().runCommand(target.recipe(), options)) + "\n");
        }
        return faults.report(host, target.recipe().name() + ": ");
    }

    @CanIgnoreReturnValue
    private ScenarioResult keep(Explainer explainer, ScenarioTarget target, SweepCounts sweep, Faults faults) {
        ScenarioResult result = explainer.explainDespiteFaults(target, sweep, faults::add);
        results.add(result);
        parts.add(new ShardFile.Part(target.recipe(), sweep, explainer.tolerance(), false));
        return result;
    }
}
