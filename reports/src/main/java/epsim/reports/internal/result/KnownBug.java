package epsim.reports.internal.result;

import java.util.List;
import java.util.Optional;

/**
 * What is known of the bug that a fix ends.
 *
 * @param scenarios the bundled scenarios that show it
 * @param confirmed those of them that have failed on the real library too
 * @param avoid how an application stays clear of it
 */
public record KnownBug(List<String> scenarios, List<String> confirmed, Optional<String> avoid) {
    public static final KnownBug UNDESCRIBED = new KnownBug(List.of(), List.of(), Optional.empty());

    public KnownBug {
        scenarios = List.copyOf(scenarios);
        confirmed = List.copyOf(confirmed);
    }
}
