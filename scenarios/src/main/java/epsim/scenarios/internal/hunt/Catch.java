package epsim.scenarios.internal.hunt;

import epsim.reports.internal.result.CountedFinding;
import java.nio.file.Path;
import java.util.Optional;

/** A minimal failure, and where it was saved. */
public record Catch(Minimal minimal, Optional<Path> scenarioFile, CountedFinding finding) {}
