package epsim.explore.internal.hunt;

import epsim.reports.internal.result.CountedFinding;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;

/** A minimal failure, and the files that it was saved in. */
public record FailureFiles(
        MinimalFailure minimal, Optional<Path> scenarioFile, Optional<Path> replayFile, String replayCommand) {
    CountedFinding counted(UnshrunkFailure unshrunk) {
        return new CountedFinding(
                minimal.finding(),
                minimal.trace().outcome().brokenInvariant(),
                unshrunk.count(),
                OptionalLong.of(unshrunk.seed()),
                minimal.trace(),
                replayFile,
                replayCommand);
    }
}
