package epsim.triage.internal.match;

import epsim.core.Finding;
import java.util.List;

/**
 * A finding of a bundled scenario. Stacks are function names, innermost first, and empty where the finding has none.
 *
 * @param seed a run of {@code scenario} that has it
 */
record KnownFailure(
        String scenario,
        long seed,
        Finding.Kind kind,
        List<String> stack,
        List<String> freedBy,
        List<String> allocatedBy,
        List<List<String>> related) {

    KnownFailure {
        stack = List.copyOf(stack);
        freedBy = List.copyOf(freedBy);
        allocatedBy = List.copyOf(allocatedBy);
        related = related.stream().map(List::copyOf).toList();
    }

    /** The command that tells the story of this very failure. */
    String command(String launcher) {
        return launcher + " replay " + scenario + " --seed " + seed;
    }
}
