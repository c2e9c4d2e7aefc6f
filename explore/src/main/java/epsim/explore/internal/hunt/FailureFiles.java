package epsim.explore.internal.hunt;

import epsim.reports.internal.result.Attachment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** A minimal failure, and the files that it was saved in. */
public record FailureFiles(
        MinimalFailure minimal,
        Optional<Path> scenarioFile,
        Optional<Path> replayFile,
        String replayCommand,
        List<Attachment> attachments) {}
