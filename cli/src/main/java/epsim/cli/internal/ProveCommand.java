package epsim.cli.internal;

import epsim.explore.internal.prove.Proofs;
import epsim.explore.internal.saved.Archive;
import epsim.explore.internal.target.ScenarioTarget;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Status;
import epsim.reports.internal.text.TextReport;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "prove", description = "Explores every ordering of a small scenario.")
final class ProveCommand extends ScenarioCommand {
    @Parameters(paramLabel = "SCENARIO", description = "A file or a bundled name.")
    private String argument = "";

    @Option(
            names = "--max-preemptions",
            paramLabel = "N",
            converter = Converters.NotNegative.class,
            description = "Explores only runs with at most N forced thread switches. The verdict says so.")
    private Optional<Integer> maxPreemptions = Optional.empty();

    @Option(
            names = "--time",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "Gives up, as inconclusive, after this time, such as 30s or 10m.")
    private Optional<Duration> time = Optional.empty();

    /** A proof tries every switch that matters. */
    @Override
    List<String> optionsLeftOut() {
        return List.of("--strategy", "--switch-at");
    }

    @Override
    Status execute(Host host) {
        Output output = reports.output(host);
        ScenarioTarget target = target(argument);
        Archive archive = models.archive(host, Optional.of(saved.folder()));
        ScenarioResult result = new Proofs(workerOptions.start(host, time), archive)
                .prove(target, maxPreemptions.map(OptionalInt::of).orElse(OptionalInt.empty()));
        output.print(TextReport.of(result));
        return ArchiveOptions.check(host, archive).and(reports.finish(output, List.of(result)));
    }
}
