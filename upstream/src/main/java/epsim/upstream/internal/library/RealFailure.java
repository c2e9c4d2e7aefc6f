package epsim.upstream.internal.library;

import epsim.core.Finding;
import java.util.List;

/**
 * How the real library failed. Stacks are innermost first, and hold only libfabric's functions.
 *
 * @param message the words of whatever saw it
 * @param stack where it failed; for a spin, the frames that stay while it spins
 * @param stuck for a hang or a deadlock, each thread and the last call that it made, polls apart
 */
public record RealFailure(
        Finding.Kind kind, String message, List<String> stack, List<String> freedAt, List<String> stuck) {
    public RealFailure {
        stack = List.copyOf(stack);
        freedAt = List.copyOf(freedAt);
        stuck = List.copyOf(stuck);
    }

    /** How {@link #stuck} speaks of a thread. */
    public static String stuckAfter(String thread, String call) {
        return thread + " is stuck after " + call;
    }
}
