package epsim.cli.internal;

import epsim.formats.internal.files.BadInputException;
import epsim.models.internal.catalogue.Providers;
import epsim.reports.internal.result.Status;
import epsim.scenarios.internal.bundled.Listing;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "Lists the bundled scenarios, the providers and their fixes.")
final class ListCommand extends Subcommand {
    @Parameters(
            paramLabel = "WHAT",
            arity = "0..1",
            description =
                    "scenarios, providers or fixes; a provider, for its versions and settings; or a bundled scenario, for its file.")
    private Optional<String> topic = Optional.empty();

    @Option(
            names = "--provider-version",
            paramLabel = "V",
            description = "With a provider, lists only the known bugs of this version that the model cannot show.")
    private Optional<String> version = Optional.empty();

    @Mixin
    private ModelOptions models = new ModelOptions();

    @Override
    Status execute(Host host) {
        Providers providers = models.providers();
        if (version.isPresent()) {
            String provider = topic.orElseThrow(() -> new BadInputException(
                    "--provider-version needs a provider, as in 'epsim list tcp --provider-version 1.18.0'."));
            host.out().print(Listing.ofVersion(provider, version.get(), providers));
            return Status.AS_EXPECTED;
        }
        host.out().print(topic.map(what -> Listing.of(what, providers)).orElseGet(() -> Listing.all(providers)));
        return Status.AS_EXPECTED;
    }
}
