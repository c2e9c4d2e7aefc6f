package epsim.reports.internal.result;

import java.util.Optional;

/**
 * Marks a result in which known failures are told from new ones.
 *
 * @param withFixes absent if no catalogued bug is tolerated, or the build has none
 */
public record Gate(Optional<SearchWithFixes> withFixes) {}
