package epsim.cli.internal;

import epsim.explore.internal.saved.Archive;
import epsim.reports.internal.result.Status;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Where failures are saved. */
final class ArchiveOptions {
    @Option(
            names = "--out",
            paramLabel = "DIR",
            description =
                    "The folder for saved failures. Default: epsim-out; replay and versions save only if it is given.")
    private Optional<Path> folder = Optional.empty();

    Path folder() {
        return folder.orElse(Path.of("epsim-out"));
    }

    Optional<Path> folderIfGiven() {
        return folder;
    }

    /** Says so if a failure could not be saved. */
    static Status check(Host host, Archive archive) {
        archive.problem().ifPresent(cause -> host.tell(cause.getMessage() + " (--out)"));
        return archive.problem().isPresent() ? Status.BAD_INPUT : Status.AS_EXPECTED;
    }
}
