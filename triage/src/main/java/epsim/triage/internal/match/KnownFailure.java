package epsim.triage.internal.match;

import epsim.core.Finding;
import java.util.List;

/**
 * A finding of a bundled scenario. Stacks are function names, innermost first, and empty where the finding has none.
 * It has no seed, since any change of schedule would outdate that.
 */
record KnownFailure(
        String scenario,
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

    /** The command that finds this failure, and prints how to replay it. */
    String command(String launcher) {
        return launcher + " run " + scenario;
    }
}
