package epsim.cli.internal;

import epsim.explore.internal.saved.Archive;
import epsim.formats.internal.files.BadInputException;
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
        return check(host, archive.problem());
    }

    static Status check(Host host, Optional<BadInputException> problem) {
        problem.ifPresent(cause -> host.tell(cause.getMessage() + " (--out)"));
        return problem.isPresent() ? Status.BAD_INPUT : Status.AS_EXPECTED;
    }
}
