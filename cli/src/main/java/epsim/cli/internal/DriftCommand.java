package epsim.cli.internal;

import epsim.models.Provider;
import epsim.reports.internal.result.Status;
import epsim.upstream.internal.drift.Drift;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "drift",
        description = "Lists the upstream commits since a model's pin that change a modelled function.")
final class DriftCommand extends Subcommand {
    @Parameters(paramLabel = "PROVIDER", description = "The model to check.")
    private String name = "";

    @Option(names = "--source", paramLabel = "DIR", required = true, description = "A git clone of upstream.")
    private Path source = Path.of("");

    @Option(names = "--since", paramLabel = "REV", description = "Starts from this commit or tag in place of the pin.")
    private Optional<String> since = Optional.empty();

    @Mixin
    private ModelOptions models = new ModelOptions();

    @Mixin
    private JsonOption json = new JsonOption();

    @Override
    Status execute(Host host) {
        Provider provider = models.providers().named(name);
        Drift drift = Drift.of(provider, models.providers().catalogue(provider), source, since);
        return json.report(host, drift.toText(), drift.toJson());
    }
}
