package epsim.cli.internal;

import epsim.core.Finding;
import epsim.explore.internal.coverage.CoverageAgent;
import epsim.explore.internal.hunt.FailureWriter;
import epsim.explore.internal.hunt.Guidance;
import epsim.explore.internal.hunt.Hunt;
import epsim.explore.internal.hunt.HuntResult;
import epsim.explore.internal.hunt.HuntTarget;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.known.Baseline;
import epsim.explore.internal.known.Tolerance;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.shards.ShardFile;
import epsim.explore.internal.sweep.SweepCounts;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Search;
import epsim.reports.internal.result.Status;
import epsim.reports.internal.result.Subject;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "hunt", description = "Generates legal applications, and saves each failure as a minimal scenario.")
final class HuntCommand extends ScenarioCommand {
    private static final long DEFAULT_SEEDS = 100_000;

    @Parameters(paramLabel = "PROVIDER", description = "A name from 'epsim list'.")
    private String provider = "";

    @Mixin
    private BudgetOptions budget = new BudgetOptions();

    @Mixin
    private GateOptions gate = new GateOptions();

    @Mixin
    private ShardOption shardOption = new ShardOption();

    @Mixin
    private FeedbackOptions feedback = new FeedbackOptions();

    /** The provider is the argument. */
    @Override
    List<String> optionsLeftOut() {
        return List.of("--provider", "--fault");
    }

    @Override
    Status execute(Host host) {
        CoverageAgent.start();
        Output output = reports.output(host);
        HuntTarget target = whileModelStarts(
                workerOptions.single(), () -> new HuntTarget(provider, scenario.overrides(), models.providers()));
        Optional<Search.Shard> shard = shardOption.shard(host);
        Tolerance tolerance = gate.tolerance(shard);
        String name = target.applications().blank().provider().name();
        Guidance guidance = feedback.guidance(name, shard);
        Archive archive = models.archive(host, Optional.of(saved.folder()));
        Faults faults = new Faults();
        Hunt hunt = new Hunt(
                target,
                workerOptions.start(host, budget.time()),
                new FailureWriter(target, archive),
                tolerance,
                faults::add,
                guidance);
        SweepCounts sweep = hunt.count(budget.budget(DEFAULT_SEEDS, shard));
        HuntResult hunted = hunt.explain(sweep);
        output.print(hunted.toText());
        Status status = faults.report(host, "");
        List<ScenarioResult> results = List.of(hunted.result());
        Optional<List<ShardFile.Part>> whole = Optional.of(
                        List.of(new ShardFile.Part(target.applications().blank().recipe(), sweep, tolerance, true)))
                .filter(unused -> sweep.ending() != Search.Ending.FAULT);
        return ArchiveOptions.check(host, archive)
                .and(feedback.save(host, name, guidance))
                .and(status == Status.FAULT ? status : gate.update(host, results, HuntCommand::baselineEntry))
                .and(shard.map(part -> reports.finishShard(output, results, part, whole, saved.folder(), hunted::addTo))
                        .orElseGet(() -> reports.finish(output, results, hunted::addTo)));
    }

    static Baseline.Entry baselineEntry(Subject subject, Finding.Signature signature) {
        return Baseline.Entry.of(subject, Place.of(signature));
    }
}
