package epsim.upstream.internal.library;

import epsim.core.Finding;
import epsim.upstream.internal.plan.Calls;
import java.util.List;
import java.util.OptionalInt;

/**
 * How the real library failed. Stacks are innermost first, and hold only libfabric's functions and
 * {@link #COMPLETION_HANDLER}.
 *
 * @param message the words of whatever saw it
 * @param stack where it failed; for a spin, the frames that stay while it spins
 * @param calls those of the thread that failed
 * @param stuck for a hang or a deadlock, each thread and the last call that it made, polls apart
 * @param result that of a step, if the scenario does not allow it
 */
public record RealFailure(
        Finding.Kind kind,
        String message,
        List<String> stack,
        List<String> freedAt,
        Calls calls,
        List<String> stuck,
        OptionalInt result) {
    /** Where the application, in the model and in the program alike, reads a completion's context. */
    public static final String COMPLETION_HANDLER = "handle_completion";

    public RealFailure {
        stack = List.copyOf(stack);
        freedAt = List.copyOf(freedAt);
        stuck = List.copyOf(stuck);
    }

    /** How {@link #stuck} speaks of a thread. */
    public static String stuckAfter(String thread, String call) {
        return thread + " is stuck after " + call;
    }

    /** Its stack is then not that of the release, but of the next lock, free or return. */
    public boolean isOfPoolSlot() {
        return message.startsWith("a slot of a pool");
    }

    /** Such a block is a leak only if the model says so, since the library keeps some for the life of the process. */
    public boolean isMerelyUnfreed() {
        return message.endsWith(" still allocated");
    }

    /** The library has ended the process on purpose. */
    public boolean isAbort() {
        return kind == Finding.Kind.ASSERTION && result.isEmpty();
    }

    public boolean isOfWrongBytes() {
        return message.contains(": wrong bytes in ");
    }
}
