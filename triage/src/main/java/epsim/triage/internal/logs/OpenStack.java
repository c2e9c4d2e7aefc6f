package epsim.triage.internal.logs;

import epsim.triage.internal.logs.LoggedStack.Role;
import epsim.triage.internal.logs.PrintedFrame.Style;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A stack that may still get frames. */
final class OpenStack {
    /** Room for the locals of {@code bt full}, or for the other ranks of a job, between two frames. */
    private static final int NEXT_FRAME_LINES = 5000;

    /** Without consecutive numbers to vouch for it, a frame has to be close by. */
    private static final int NEARBY_LINES = 8;

    private final Role role;
    private final Style style;
    private final long firstLine;
    private final int firstNumber;
    private final List<String> functions = new ArrayList<>();
    private long depth;
    private long lastLine;
    private int lastNumber;
    private boolean printedAgain;

    OpenStack(Role role, long line, PrintedFrame first) {
        this.role = role;
        style = first.style();
        firstLine = line;
        firstNumber = first.number();
        add(line, first);
    }

    void add(long line, PrintedFrame frame) {
        for (String function : frame.functions()) {
            if (depth++ < LoggedStack.MAX_FRAMES) {
                functions.add(function);
            }
        }
        lastLine = line;
        lastNumber = frame.number();
    }

    /** Whether the frame has the very next number. */
    boolean isFollowedBy(long line, PrintedFrame frame) {
        return frame.style() == style
                && frame.number() > 0
                && frame.number() == lastNumber + 1
                && line - lastLine <= NEXT_FRAME_LINES;
    }

    boolean isNear(long line) {
        return line - lastLine <= NEARBY_LINES;
    }

    /** Whether the frame fits although it has no number, or frames were cut out before it. */
    boolean mayTake(long line, PrintedFrame frame) {
        int reach = switch (style) {
            case BARE_NAMES -> 1;
            case VALGRIND -> NEXT_FRAME_LINES;
            case NUMBERED, LLDB, SYMBOLS, QUOTED_FILE -> NEARBY_LINES;
        };
        boolean inOrder = frame.number() == PrintedFrame.UNNUMBERED
                ? lastNumber <= 0
                : lastNumber >= 0 && frame.number() > lastNumber;
        return frame.style() == style && inOrder && line - lastLine <= reach;
    }

    /** Notes whether the frame repeats this whole stack: a debugger shows the crashing frame before it is asked for all. */
    boolean noteIfPrintedAgain(PrintedFrame frame) {
        boolean again = frame.number() == 0 && lastNumber == 0 && functions.equals(frame.functions());
        printedAgain |= again;
        return again;
    }

    /** Empty if what was gathered turns out to be no stack. */
    Optional<LoggedStack> close() {
        boolean bareNames = style == Style.BARE_NAMES;
        boolean oneFrame = depth == 1 || (lastNumber == firstNumber && firstNumber >= 0 && style != Style.VALGRIND);
        boolean isStack = bareNames
                ? BareNames.areAStack(functions)
                : !oneFrame || (firstNumber == 0 && !printedAgain && !functions.contains(LoggedStack.SIGNAL_FRAME));
        return isStack ? Optional.of(new LoggedStack(firstLine, role, functions, depth, bareNames)) : Optional.empty();
    }
}
