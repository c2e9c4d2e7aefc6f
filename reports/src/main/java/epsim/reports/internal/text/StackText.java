package epsim.reports.internal.text;

import com.google.common.base.Strings;
import epsim.core.Frame;
import epsim.core.ScenarioStep;
import epsim.formats.internal.text.Page;
import epsim.formats.internal.text.Words;
import epsim.reports.internal.story.Repeat;
import java.util.List;

/** Stacks as text, innermost first, with recursion folded. */
final class StackText {

    private StackText() {}

    /**
     * "dlist_remove < efa_rdm_txe_handle_error < ... < fi_close", in about {@code width} columns. The outermost frame
     * stays, since it is the call that the application made.
     */
    static String chain(List<Frame> stack, int width) {
        String outermost = stack.get(stack.size() - 1).function();
        String cut = "... < " + outermost;
        StringBuilder chain = new StringBuilder();
        for (int depth = 0; depth < stack.size() - 1; depth++) {
            String link = stack.get(depth).function() + " < ";
            String rest = depth == stack.size() - 2 ? outermost : cut;
            if (depth > 0 && chain.length() + link.length() + rest.length() > width) {
                return chain + cut;
            }
            chain.append(link);
        }
        return chain + outermost;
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
                                + frame.step().map(ScenarioStep::location).orElse(frame.file()));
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
