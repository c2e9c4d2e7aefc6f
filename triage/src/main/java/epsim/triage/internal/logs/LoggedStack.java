package epsim.triage.internal.logs;

import java.util.List;

/**
 * One stack of a log.
 *
 * @param line where its first frame is, counting from 1
 * @param functions innermost first, in printable ASCII, without arguments, templates or compiler suffixes
 * @param depth how many frames the log shows; only the innermost {@link #MAX_FRAMES} are kept
 * @param bareNames whether it is a list that someone typed, which may as well be outermost first
 */
public record LoggedStack(long line, Role role, List<String> functions, long depth, boolean bareNames) {
    static final int MAX_FRAMES = 128;

    /** The function of a frame that the tool could not name. */
    public static final String UNKNOWN = "??";

    /** The function of the frame that the kernel pushes to run a signal handler. */
    public static final String SIGNAL_FRAME = "<signal handler called>";

    public LoggedStack {
        functions = List.copyOf(functions);
    }

    /** What a stack shows. */
    public enum Role {
        /** Where a thread failed or stood; for a leak, where the block was allocated. */
        FAILURE,
        /** The other access of a race, or another acquisition in a lock cycle. */
        RELATED,
        FREED,
        ALLOCATED,
        /** Where a thread, lock or variable came into being. */
        CREATED
    }
}
