package epsim.cli.internal;

import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Status;
import epsim.reports.internal.story.Printable;
import epsim.reports.internal.text.TextReport;
import epsim.scenarios.internal.bundled.ScenarioFinder;
import epsim.scenarios.internal.saved.Archive;
import epsim.scenarios.internal.sweep.ScenarioTarget;
import epsim.scenarios.internal.sweep.ShardChoice;
import epsim.scenarios.internal.sweep.ShardFile;
import epsim.scenarios.internal.sweep.Sweeps;
import epsim.scenarios.internal.sweep.Swept;
import epsim.scenarios.internal.sweep.Workers;
import epsim.scenarios.internal.upstream.CoverageAgent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Sweeps seeds over scenarios and counts every outcome.")
final class RunCommand extends Subcommand {
    @Parameters(paramLabel = "SCENARIO", arity = "1..*", description = "A file, a folder or a bundled name.")
    private List<String> arguments = new ArrayList<>();

    @Mixin
    private BudgetOptions budget = new BudgetOptions();

    @Option(
            names = "--shard",
            paramLabel = "I/N",
            description = "Runs one of N parts of the seeds; auto asks Open MPI, Slurm or Kubernetes which.")
    private Optional<String> shardChoice = Optional.empty();

    @Mixin
    private ScenarioOptions scenario = new ScenarioOptions();

    @Mixin
    private WorkerOptions workerOptions = new WorkerOptions();

    @Mixin
    private ModelOptions models = new ModelOptions();

    @Mixin
    private ArchiveOptions saved = new ArchiveOptions();

    @Mixin
    private ReportOptions reports = new ReportOptions();

    private final List<ScenarioResult> results = new ArrayList<>();
    private final List<ShardFile.Part> parts = new ArrayList<>();

    @Override
    Status execute(Host host) {
        CoverageAgent.start();
        Optional<Search.Shard> shard = shardChoice.map(text -> ShardChoice.parse(text, host.environment()));
        Output output = reports.output(host);
        // All are loaded first, so that a mistake in the last does not wait for the sweeps of the others.
        ScenarioFinder finder = new ScenarioFinder(models.providers());
        List<ScenarioTarget> targets = arguments.stream()
                .flatMap(argument -> finder.all(argument).stream())
                .map(recipe -> scenario.target(recipe, models.providers()))
                .toList();
        Workers workers = workerOptions.start(host);
        Archive archive = models.archive(host, Optional.of(saved.folder()));
        Status status = Status.AS_EXPECTED;
        for (int index = 0; index < targets.size() && status != Status.FAULT; index++) {
            if (index > 0 && workers.interrupted().getAsBoolean()) {
                host.tell("interrupted before "
                        + targets.subList(index, targets.size()).stream()
                                .map(target -> target.recipe().argument())
                                .collect(Collectors.joining(" ")));
                status = Status.INCONCLUSIVE;
                break;
            }
            ScenarioTarget target = targets.get(index);
            status = guarded(host, target.recipe().name() + ": ", () -> sweep(target, shard, workers, archive, output));
        }
        return status.and(ArchiveOptions.check(host, archive))
                .and(shard.map(part -> reports.finishShard(
                                output, results, new ShardFile(Epsim.VERSION, part, parts), saved.folder()))
                        .orElseGet(() -> reports.finish(output, results)));
    }

    private Status sweep(
            ScenarioTarget target, Optional<Search.Shard> shard, Workers workers, Archive archive, Output output) {
        Sweeps sweeps = new Sweeps(workers, archive);
        Swept swept = sweeps.sweep(target, budget.budget(target.seeds(), shard));
        ScenarioResult result = sweeps.explain(target, swept);
        output.print((results.isEmpty() ? "" : "\n") + TextReport.of(result));
        if (swept.search().wasCutShort()) {
            output.print(Printable.of("To go on: " + archive.runCommand(target.recipe(), swept.remainder())) + "\n");
        }
        results.add(result);
        parts.add(new ShardFile.Part(target.recipe(), swept));
        return Status.AS_EXPECTED;
    }
}
