package epsim.cli.internal;

import epsim.explore.internal.coverage.CoverageAgent;
import epsim.explore.internal.hunt.FailureWriter;
import epsim.explore.internal.hunt.Hunt;
import epsim.explore.internal.hunt.HuntResult;
import epsim.explore.internal.hunt.HuntTarget;
import epsim.explore.internal.identity.Place;
import epsim.explore.internal.known.Baseline;
import epsim.explore.internal.known.Tolerance;
import epsim.explore.internal.saved.Archive;
import epsim.reports.internal.result.Status;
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

    /** The provider is the argument. */
    @Override
    List<String> optionsLeftOut() {
        return List.of("--provider");
    }

    @Override
    Status execute(Host host) {
        CoverageAgent.start();
        Output output = reports.output(host);
        HuntTarget target = whileModelStarts(
                workerOptions.single(), () -> new HuntTarget(provider, scenario.overrides(), models.providers()));
        Tolerance tolerance = gate.tolerance(Optional.empty());
        Archive archive = models.archive(host, Optional.of(saved.folder()));
        HuntResult hunted = new Hunt(target, workerOptions.start(host), new FailureWriter(target, archive), tolerance)
                .run(budget.budget(DEFAULT_SEEDS, Optional.empty()));
        output.print(hunted.toText());
        return ArchiveOptions.check(host, archive)
                .and(gate.update(
                        host,
                        List.of(hunted.result()),
                        (subject, signature) -> Baseline.Entry.of(subject, Place.of(signature))))
                .and(reports.finish(output, List.of(hunted.result()), hunted::addTo));
    }
}
