package epsim.triage.internal.logs;

import java.util.List;

/**
 * One frame as a tool printed it.
 *
 * @param number its number, or {@link #UNNUMBERED}
 * @param functions innermost first; lldb puts an inlined function and its host in one frame
 */
record PrintedFrame(Style style, int number, List<String> functions, Certainty certainty) {
    static final int UNNUMBERED = -1;

    /** Frames of different styles are never of one stack. */
    enum Style {
        /** The sanitizers, gdb, and UCX with debug data. */
        NUMBERED,
        LLDB,
        VALGRIND,
        /** What {@code backtrace_symbols} gives to glibc, Open MPI and UCX. */
        SYMBOLS,
        /** {@code File "<unknown>", line 0, in NAME}, which handlers in Python programs print for native frames. */
        QUOTED_FILE,
        BARE_NAMES
    }

    /** How far the text can be trusted. */
    enum Certainty {
        /** A frame, and something follows its name, so the name is whole. */
        WHOLE,
        /** A frame, but its name may go on in the next line. */
        CUT,
        /** A frame only if the next line makes it one. */
        DOUBTFUL
    }
}
