package epsim.explore.internal.hunt;

import epsim.reports.internal.result.CountedFinding;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;

/** A minimal failure, and the files that it was saved in. */
public record Catch(Minimal minimal, Optional<Path> scenarioFile, Optional<Path> replayFile, String replayCommand) {
    CountedFinding counted(Lead lead) {
        return new CountedFinding(
                minimal.finding(),
                minimal.trace().outcome().brokenInvariant(),
                lead.count(),
                OptionalLong.of(lead.seed()),
                minimal.trace(),
                replayFile,
                replayCommand);
    }
}
