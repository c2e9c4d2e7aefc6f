package epsim.reports.internal.result;

import java.util.List;

/**
 * The same search on a build with the fixes of the tolerated bugs, where nothing can hide behind those bugs.
 *
 * @param fixes their ids
 */
public record SearchWithFixes(List<String> fixes, Counts counts) {
    public SearchWithFixes {
        fixes = List.copyOf(fixes);
    }
}
