package epsim.cli.internal;

import epsim.formats.internal.files.BadInputException;
import epsim.formats.internal.files.UserFiles;
import epsim.formats.internal.text.Printable;
import epsim.reports.internal.result.Status;
import epsim.scenarios.internal.starter.Starter;
import java.nio.file.Files;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "new", description = "Writes a commented scenario to start from.")
final class NewCommand extends Subcommand {
    @Parameters(paramLabel = "FILE", arity = "0..1", description = "Where to write it. Default: standard output.")
    private String name = "-";

    @Option(names = "--provider", paramLabel = "NAME", description = "The provider to write it for. Default: efa.")
    private String provider = "efa";

    @Mixin
    private ModelOptions models = new ModelOptions();

    @Override
    Status execute(Host host) {
        String text = Starter.text(models.providers().named(provider));
        if (name.equals("-")) {
            host.out().print(text);
        } else if (Files.exists(UserFiles.path(name))) {
            throw new BadInputException(name + " exists already. Name another file, or remove it.");
        } else {
            UserFiles.write(UserFiles.path(name), text);
            host.out()
                    .println(Printable.of(
                            "Wrote " + name + ". Edit it, then give it to '" + host.launcher() + " run'."));
        }
        return Status.AS_EXPECTED;
    }
}
