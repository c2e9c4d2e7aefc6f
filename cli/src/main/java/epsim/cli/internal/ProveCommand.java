package epsim.cli.internal;

import epsim.core.Options;
import epsim.reports.internal.files.BadInputException;
import epsim.reports.internal.result.ScenarioResult;
import epsim.reports.internal.result.Status;
import epsim.reports.internal.text.TextReport;
import epsim.scenarios.internal.prove.Proofs;
import epsim.scenarios.internal.saved.Archive;
import epsim.scenarios.internal.sweep.ScenarioTarget;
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
            description = "Explores only runs with at most N forced thread switches. The verdict says so.")
    private Optional<Integer> maxPreemptions = Optional.empty();

    @Option(
            names = "--time",
            paramLabel = "TIME",
            converter = Converters.Time.class,
            description = "Gives up, as inconclusive, after this time, such as 30s or 10m.")
    private Optional<Duration> time = Optional.empty();

    @Override
    Status execute(Host host) {
        if (maxPreemptions.filter(bound -> bound < 0).isPresent()) {
            throw new BadInputException("--max-preemptions cannot be negative. Use 0 or more, or leave it out.");
        }
        Output output = reports.output(host);
        ScenarioTarget target = target(argument);
        if (target.options().strategy() != Options.Strategy.MIX
                || target.options().switching() != Options.Switching.ANY) {
            throw new BadInputException(
                    "prove tries every switch that matters. Drop --strategy and --switch-at, or use run.");
        }
        Archive archive = models.archive(host, Optional.of(saved.folder()));
        ScenarioResult result = new Proofs(workerOptions.start(host), archive)
                .prove(target, maxPreemptions.map(OptionalInt::of).orElse(OptionalInt.empty()), time);
        output.print(TextReport.of(result));
        return ArchiveOptions.check(host, archive).and(reports.finish(output, List.of(result)));
    }
}
