package epsim.reports.internal.text;

import com.google.common.base.Strings;
import epsim.core.Frame;
import epsim.reports.internal.story.Repeat;
import java.util.List;

/** Stacks as text, innermost first, with recursion folded. */
final class Stacks {

    private Stacks() {}

    /** "dlist_remove < efa_rdm_txe_handle_error < efa_rdm_ep_close", in about {@code width} columns. */
    static String chain(List<Frame> stack, int width) {
        StringBuilder chain = new StringBuilder();
        for (Frame frame : stack) {
            if (chain.length() > 0) {
                if (chain.length() + frame.function().length() + " <  < ...".length() > width) {
                    return chain + " < ...";
                }
                chain.append(" < ");
            }
            chain.append(frame.function());
        }
        return chain.toString();
    }

    /** A numbered line for each frame, as a debugger prints them. */
    static void print(Page page, int indent, List<Frame> stack) {
        int width = stack.stream()
                .mapToInt(frame -> frame.function().length())
                .max()
                .orElse(0);
        for (Repeat<Frame> repeat : Repeat.inStack(stack)) {
            int depth = repeat.start();
            for (Frame frame : repeat.items()) {
                page.line(
                        indent,
                        Strings.padEnd("#" + depth++, 3, ' ') + " " + Strings.padEnd(frame.function(), width + 2, ' ')
                                + frame.file());
            }
            if (repeat.times() > 1) {
                page.line(
                        indent,
                        "... this cycle of " + Words.count(repeat.items().size(), "frame") + " comes "
                                + Words.count(repeat.times(), "time"));
            }
        }
    }
}
