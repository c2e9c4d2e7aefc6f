package epsim.cli.internal;

import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.result.Status;
import epsim.scenarios.internal.bundled.Listing;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "Lists the bundled scenarios, the providers and their fixes.")
final class ListCommand extends Subcommand {
    @Parameters(
            paramLabel = "WHAT",
            arity = "0..1",
            description =
                    "scenarios, providers or fixes; a provider, for its versions and settings; or a bundled scenario, for its file.")
    private Optional<String> topic = Optional.empty();

    @Mixin
    private ModelOptions models = new ModelOptions();

    @Override
    Status execute(Host host) {
        Providers providers = models.providers();
        host.out().print(topic.map(what -> Listing.of(what, providers)).orElseGet(() -> Listing.all(providers)));
        return Status.AS_EXPECTED;
    }
}
